import pytest

from course_lib import exercises
from tests.teaching.classes import run


@pytest.fixture(autouse=True)
def no_packs_left_over(monkeypatch):
    monkeypatch.setattr(exercises, "_registered", {})


@pytest.fixture
def pack(tmp_path):
    run(tmp_path, "new-pack exam")
    return tmp_path / "exam"
