"""Make an editable install work in a folder such as `José`, on Windows too.

Such an install is a .pth file that names this folder. Hatchling writes it in UTF-8, but Python
before 3.12.4 reads it in the locale's encoding. This writes it in ASCII, with escapes.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AsciiPath(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            self.folder = TemporaryDirectory()
            file = Path(self.folder.name, "puzzle_course.pth")
            file.write_text(f"import sys; sys.path.append({self.root!a})\n", "ascii")
            build_data["force_include_editable"] = {str(file): file.name}
            self.build_config.set_exclude_all()  # so Hatchling writes no .pth of its own
