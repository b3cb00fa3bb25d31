"""The program: the follower, storage, the command line and the screens."""

from app.cli.main import main

__all__ = ["main"]
