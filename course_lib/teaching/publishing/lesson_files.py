"""Where the lessons' notebooks are, and how a learner gets a copy."""

from pathlib import Path

from course_lib.storage import write_atomically

_PACKAGE = Path(__file__).parents[2]
# A wheel has them inside the package, and a checkout beside it.
NOTEBOOKS = next(filter(Path.is_dir, [_PACKAGE / "notebooks"]), _PACKAGE.parent / "notebooks")
SOLVED = NOTEBOOKS / "solutions"


def lesson_files() -> list[Path]:
    """The notebooks and the files beside them, as paths from the top of the course."""
    paths = (path.relative_to(NOTEBOOKS) for path in sorted(NOTEBOOKS.rglob("*")) if path.is_file())
    return [
        path
        for path in paths
        if path.parts[0] != SOLVED.name and not any(part.startswith(".") for part in path.parts)
    ]


def copy_lessons(folder: Path) -> list[Path]:
    """Copy the files that `folder` lacks, and return them. Nothing there is ever replaced."""
    new = [p for p in lesson_files() if not ((folder / p).exists() or (folder / p).is_symlink())]
    for path in new:
        write_atomically(folder / path, (NOTEBOOKS / path).read_bytes())
    return new
