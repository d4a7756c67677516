"""A button that brings a picture from the learner's computer into Python."""

from io import BytesIO
from typing import ClassVar

from course_lib import nonogram
from course_lib.widgets.app import App, bar
from course_lib.widgets.controls import UploadButton


def upload_picture() -> "PictureUpload":
    """A button whose `.file` is None until a picture is chosen, and then an open binary file.

    It begins with the latest picture chosen, so that running its cell again loses nothing.
    """
    return PictureUpload()


class PictureUpload(App):
    file: BytesIO | None = None
    latest: ClassVar[tuple[str, bytes] | None] = None

    def __init__(self) -> None:
        super().__init__()
        self.upload = UploadButton(self, "A JPEG or PNG file of your own", self.receive)
        self.upload.description = "Upload a picture"
        self.children = [bar(self.upload), self.message]
        if self.latest:
            self.receive(*self.latest)

    def receive(self, name: str, content: bytes) -> None:
        nonogram.from_picture(content, size=1)  # says why, if it can't be read
        self.file = BytesIO(content)
        PictureUpload.latest = name, content
        self.say(f"✓ {name} is ready. Now run the cell that uses it.", "good")
