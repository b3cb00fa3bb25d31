"""The shipped networks. `MODEL_CARD.md` says how they were made and where they fail."""

from pathlib import Path

FINDER = Path(__file__).with_name("finder.onnx")
CLASSIFIER = Path(__file__).with_name("classifier.onnx")

__all__ = ["CLASSIFIER", "FINDER"]
