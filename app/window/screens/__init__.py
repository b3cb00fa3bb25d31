"""The screens that only the window has. All others are forms."""
