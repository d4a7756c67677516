"""Results folders, old and new."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.teaching.making import course


@pytest.fixture
def released(tmp_path):
    """`results`, as version 0.1.0 wrote it from `week1.zip` and `book.csv`, which are beside it."""
    with ZipFile(Path(__file__).with_name("released_results.zip")) as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_a_released_folder_is_graded_again_to_the_same_marks(released):
    files = [released / "results" / name for name in ("grades.csv", "points.csv", "seed.txt")]
    before = [file.read_bytes() for file in files]
    run = course("grade", "week1.zip", "--out", "results", "--gradebook", "book.csv", cwd=released)
    assert run.returncode == 0, run.stderr
    assert [file.read_bytes() for file in files] == before
