"""The screens about saved games."""
