"""`course grade` beside `nbgrader autograde` on the same solved lessons, and on growing classes.

python benchmarks/grading.py                    # both parts
python benchmarks/grading.py peer 01 10         # only the first, on these lessons
python benchmarks/grading.py growth
"""

import csv
import json
import os
import subprocess
import sys
import sysconfig
import time
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import psutil

from course_lib.teaching.publishing.nbgrader_course import export

STUDENTS = int(os.environ.get("STUDENTS", 10))
LESSONS = ["01", "03", "06", "10"]
SIZES = [30, 100, 300]


def run(*arguments: str) -> tuple[float, float]:
    """Run a module. Return its seconds, and the peak megabytes of all its processes."""
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    command, environment = [sys.executable, "-m", *arguments], os.environ | {"PATH": path}
    start, peak = time.perf_counter(), 0
    with TemporaryFile() as log:
        process = psutil.Popen(command, env=environment, stdout=log, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.1)
        log.seek(0)
        assert process.returncode == 0, log.read().decode()
    return time.perf_counter() - start, peak / 1e6


def hand_in(number: str, students: int) -> str:
    """Solved copies of a lesson, all different, so that no result can be used twice."""
    (source,) = Path("source").glob(f"{number}_*/{number}_*.ipynb")
    for student in range(students):
        notebook = json.loads(source.read_bytes())
        next(c for c in notebook["cells"] if c["cell_type"] == "code")["source"] += [
            f"\n# {student}"
        ]
        copy = Path("submitted", f"s{student}", source.stem, source.name)
        copy.parent.mkdir(parents=True)
        copy.write_text(json.dumps(notebook))
    return source.stem


def assert_full_marks(grades: str, students: int) -> None:
    with Path(grades).open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == students
    assert all(float(row["score"]) == float(row["max_score"]) > 0 for row in rows), rows


def ours(students: int, out: str, *options: str) -> tuple[float, float]:
    measured = run("course_lib", "grade", "submitted", "--out", out, *options)
    assert_full_marks(f"{out}/grades.csv", students)
    return measured


def beside_nbgrader(number: str) -> None:
    lesson = hand_in(number, STUDENTS)
    run("nbgrader", "generate_assignment", lesson)
    theirs, _ = run("nbgrader", "autograde", lesson)
    run("nbgrader", "export")
    assert_full_marks("grades.csv", STUDENTS)
    one, every = ours(STUDENTS, "one", "--jobs", "1")[0], ours(STUDENTS, "every")[0]
    print(
        f"{lesson:24} nbgrader {theirs:6.1f} s   one job {one:5.1f} s ({theirs / one:4.1f}×)"
        f"   all cores {every:5.1f} s ({theirs / every:4.1f}×)"
    )


def growth(students: int) -> None:
    hand_in("01", students)
    (seconds, peak), (again, _) = ours(students, "out"), ours(students, "out")
    print(
        f"{students:3} notebooks: {seconds:5.1f} s, {seconds / students:.3f} s each, "
        f"peak {peak:3.0f} MB; unchanged re-run {again:.1f} s"
    )


def main(part: str = "", *lessons: str) -> None:
    trials = [(beside_nbgrader, number) for number in lessons or LESSONS if part != "growth"]
    trials += [(growth, size) for size in SIZES if part != "peer"]
    print(f"{os.cpu_count()} cores; {STUDENTS} students beside nbgrader; start-up included")
    for trial, argument in trials:
        with TemporaryDirectory() as folder, chdir(folder):
            export(Path())
            trial(argument)


if __name__ == "__main__":
    main(*sys.argv[1:])
