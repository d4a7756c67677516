"""Is a pass at home a pass? Run messy notebooks in real kernels, save them, and grade the files.

python benchmarks/messy.py
"""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.teaching.grading.messy import EVIDENCE_GONE, MESSY, Messy


def run_at_home(messy: Messy, folder: Path) -> set[str]:
    """Leave in `folder` what the student hands in, and return the exercises that showed a pass."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, messy.cells)))
    first, *rest = messy.order or range(len(messy.cells))
    notebook.cells.append(nbformat.v4.new_code_cell(messy.gone))
    client = NotebookClient(notebook, allow_errors=True, timeout=300)
    with TemporaryDirectory() as home:
        for name, source in messy.modules:
            for place in Path(home), folder:
                (place / name).write_text(source, "utf-8")
        environment = os.environ | {"COURSE_HOME": home}
        with client.setup_kernel(
            cwd=home, env=environment, stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL
        ):
            for number in first, len(messy.cells), *rest:
                client.execute_cell(notebook.cells[number], number)
    notebook.cells.pop()
    nbformat.write(notebook, folder / "01_check_row.ipynb")
    return set(re.findall(r"Passed: (\w+)", json.dumps(notebook.cells)))


def main() -> None:
    with TemporaryDirectory() as folder:
        sent, out = Path(folder, "sent"), Path(folder, "out")
        at_home, titles = {}, {}
        for number, (title, messy) in enumerate((MESSY | EVIDENCE_GONE).items(), 100):
            student = f"student{number}"
            (sent / student).mkdir(parents=True)
            at_home[student], titles[student] = run_at_home(messy, sent / student), title
        command = [sys.executable, "-m", "course_lib", "grade", sent, "--out", out]
        told = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
        with (out / "points.csv").open(encoding="utf-8-sig") as file:
            points = {row["student"]: row for row in csv.DictReader(file)}
    passes = [(student, name) for student in at_home for name in sorted(at_home[student])]
    lost = [(student, name) for student, name in passes if not float(points[student][name] or 0)]
    wrongly_lost = 0
    for student, name in lost:
        is_flagged = bool(re.search(rf"{student}.* {name} .*says that it passed", told))
        wrongly_lost += not (is_flagged and titles[student] in EVIDENCE_GONE)
        print(
            f"{titles[student]}: {name} is lost, and {'flagged' if is_flagged else 'NOT FLAGGED'}"
        )
    for student in (student for student in at_home if len(at_home[student]) < 4):
        print(f"{titles[student]}: at home only {sorted(at_home[student])} passed")
    print(f"{len(at_home)} notebooks, {len(passes)} passes at home, {len(lost)} lost in grading")
    sys.exit(bool(wrongly_lost))


if __name__ == "__main__":
    main()
