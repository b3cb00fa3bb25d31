"""Makes the shipped weights: `python -m models.training --help`. Needs the `train` extra."""

import os
import tempfile

# Ultralytics reads these on import. Without them it sends analytics and installs packages.
os.environ["YOLO_OFFLINE"] = "true"
os.environ["YOLO_AUTOINSTALL"] = "false"
os.environ.setdefault("YOLO_CONFIG_DIR", tempfile.gettempdir())
