"""What can be wrong with a photo, a source or a reader. The messages are written for the player."""


class VisionError(Exception):
    """The wording is kept apart from its details, so that it can be translated."""

    def __init__(self, template: str, **details: object) -> None:
        super().__init__(template.format(**details))
        self.template = template
        self.details = details


class BadPhoto(VisionError):
    """A file that is missing, empty, cut short, too large or no picture."""


class BadSource(VisionError):
    """A camera, video or stream that gives no pictures."""


class BadModel(VisionError):
    """A folder that does not hold the networks that training writes."""
