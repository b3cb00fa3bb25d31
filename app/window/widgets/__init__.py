"""What screens are made of. Importing this package lets kv files name its widgets."""

from app.window.widgets import boxes, buttons, chart, dice, field, figures, pictures, text

__all__ = ["boxes", "buttons", "chart", "dice", "field", "figures", "pictures", "text"]
