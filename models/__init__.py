"""The shipped networks. `MODEL_CARD.md` says how they were made and where they fail."""

from pathlib import Path

FOLDER = Path(__file__).parent

__all__ = ["FOLDER"]
