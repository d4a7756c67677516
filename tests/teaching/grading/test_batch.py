import asyncio

import pytest

from course_lib.teaching.grading.batch import grade_all, run_to_the_end
from course_lib.teaching.submissions.collect import collect
from tests.teaching.making import notebook, write


@pytest.fixture
def submissions(tmp_path):
    return collect(write(tmp_path / "sent", {"ada/01_check_row.ipynb": notebook()}))


def test_a_class_is_graded_where_a_loop_is_running_already(submissions, tmp_path):
    async def as_in_a_notebook():
        await asyncio.sleep(0)
        return grade_all(submissions, 7, 1, tmp_path / "store")

    assert [result.score for result in run_to_the_end(as_in_a_notebook())] == [6]


def test_a_result_that_cannot_be_stored_is_the_folders_fault(submissions, tmp_path):
    (tmp_path / "store").write_text("a file")
    with pytest.raises(OSError, match="store"):
        grade_all(submissions, 7, 1, tmp_path / "store")
