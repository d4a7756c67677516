"""Write the zip. It holds this copy of the course, so an adapted edition grades its own lessons."""

import io
import json
from importlib.metadata import requires
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo, is_zipfile

from course_lib.errors import Refusal
from course_lib.storage import NOTEBOOKS, write_atomically
from course_lib.teaching.assignment import lesson_name, new_seed
from course_lib.teaching.grading.sandbox import PACKAGE
from course_lib.teaching.packs.loading import use


def export(out: Path, lesson: str, folders: list[Path]) -> list[str]:
    """Each student does one of the lessons, such as '15/16', or of the packs. Return the names."""
    if out.exists() and not (is_zipfile(out) and "run_autograder" in ZipFile(out).namelist()):
        raise Refusal(f"{out} is there already, and is no autograder. Name another file.")
    names = [use(folder) for folder in folders]
    names = [lesson_name(one) for one in lesson.split("/") if one] or names
    if not names:
        raise Refusal("Say what to grade, with --lesson N or --pack DIR.")
    wanted = [one for one in requires("puzzle-course") or [] if "extra ==" not in one]
    places = {f"packs/{number}": folder for number, folder in enumerate(folders)}
    places["course_lib"], data = PACKAGE, io.BytesIO()
    if not NOTEBOOKS.is_relative_to(PACKAGE):
        places["course_lib/notebooks"] = NOTEBOOKS
    with ZipFile(data, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in "setup.sh", "run_autograder":
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # Unix, and executable
            archive.writestr(entry, Path(__file__).with_name(name).read_text("utf-8"))
        archive.writestr("requirements.txt", "\n".join(wanted))
        archive.writestr("settings.json", json.dumps([names, new_seed()]))
        for place, folder in places.items():
            for path in folder.rglob("*"):
                name = f"{place}/{path.relative_to(folder).as_posix()}"
                if path.is_file() and "/." not in name and path.suffix not in (".pyc", ".zip"):
                    archive.write(path, name)
    write_atomically(out, data.getvalue())
    return names
