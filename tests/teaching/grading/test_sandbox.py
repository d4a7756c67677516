"""What students' code can reach. Every target here is one that the test has set up."""

import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from course_lib.errors import Refusal
from course_lib.teaching.grading import process, sandbox
from tests.teaching.making import RIGHT, cells, failures, grade


def tells(expression):
    """The card of an answer that fails with the expression's value, or with its error."""
    answer = f"def count_filled(row):\n    raise KeyError({expression})"
    return grade(["import os, socket, subprocess, sys", answer])["count_filled"].text


def without_bubblewrap(monkeypatch):
    for module in sandbox, process:
        monkeypatch.setattr(module, "has_bubblewrap", lambda: False)


@pytest.fixture(params=["bubblewrap", "plain"])
def either(request, monkeypatch):
    if request.param == "plain":
        without_bubblewrap(monkeypatch)
    else:
        request.getfixturevalue("bubblewrap")
    assert ("NO SANDBOX" in sandbox.protection()) == (request.param == "plain")


@pytest.fixture
def bubblewrap():
    if not sandbox.has_bubblewrap():
        pytest.skip("bubblewrap does not work here")


def test_the_environment_is_clean_and_the_folder_empty(either, monkeypatch):
    monkeypatch.setenv("INSTRUCTORS_NOTE", "private")
    assert "KeyError: (None, [])" in tells("os.environ.get('INSTRUCTORS_NOTE'), os.listdir()")


def test_bubblewrap_hides_files_and_the_network(bubblewrap, tmp_path):
    (tmp_path / "other.ipynb").write_text("private")
    paths = [str(tmp_path / "other.ipynb"), __file__]
    assert "KeyError: [False, False]" in tells(f"[*map(os.path.exists, {paths})]")
    libraries = [str(Path(sandbox.__file__).parent), str(Path(pytest.__file__).parent)]
    assert "KeyError: [False, False]" in tells(f"[os.access(p, os.W_OK) for p in {libraries}]")
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert "ConnectionRefused" in tells(f"socket.create_connection({server.getsockname()})")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such limit")
def test_files_cannot_grow_without_end():
    assert "File too large" in tells("open('big', 'wb').truncate(10**9)")


def test_shell_and_pip_lines_are_never_run(tmp_path, monkeypatch):
    without_bubblewrap(monkeypatch)
    lines = [
        f"!echo > {tmp_path}/a",
        f"%pip --log {tmp_path}/b list",
        f"ONE = !echo > {tmp_path}/c",
    ]
    answer = "def count_filled(row):\n    return ONE * row.count(FILLED)"
    code = cells(count_filled="\n".join(["ONE = 1", *lines, answer]))
    assert failures([*code, f"%%bash\nONE=2\necho > {tmp_path}/d"]) == {}
    assert not list(tmp_path.iterdir())


def test_no_process_outlives_its_notebook(either, tmp_path):
    command = f"[sys.executable, '-c', 'import time; time.sleep(30)', {str(tmp_path)!r}]"
    start = f"import subprocess, sys\nKID = subprocess.Popen({command}, start_new_session=True)"
    answer = "def count_filled(row):\n    return KID.poll() or row.count(FILLED)"
    assert grade([start, answer])["count_filled"].points == 1
    left = [
        p for p in psutil.process_iter(["cmdline"]) if str(tmp_path) in (p.info["cmdline"] or [])
    ]
    assert psutil.wait_procs(left, timeout=5)[1] == []


def test_memory_is_watched_where_the_system_sets_no_limit(monkeypatch):
    monkeypatch.setattr(process, "MEMORY", 150_000_000)
    hog = "def count_filled(row):\n    import time; x = b'x' * 200_000_000; time.sleep(9)"
    marks = grade([hog, RIGHT["first_run"]])
    assert (marks["count_filled"].kind, marks["first_run"].kind) == ("crashed", "passed")


def test_a_notebook_that_takes_too_long_in_all_gets_no_score(monkeypatch):
    monkeypatch.setattr(process, "NOTEBOOK_SECONDS", 0.3)
    with pytest.raises(Refusal, match="seconds to run"):
        grade(["def count_filled(row):\n    while True: pass"])


@pytest.mark.skipif(sys.platform != "linux", reason="others don't tell who is waiting to run")
def test_waiting_for_a_turn_on_a_busy_machine_is_not_idling(monkeypatch):
    monkeypatch.setattr(process, "IDLE_SECONDS", 0.5)
    code = [
        "import time\nONE = time.sleep(1.2) or 1",
        "count_filled = lambda r: ONE * r.count('■')",
    ]
    assert grade(code)["count_filled"].points == 0
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    assert grade(code)["count_filled"].points == 1


def test_a_python_that_is_reached_through_links_keeps_its_sandbox(bubblewrap, tmp_path):
    link = tmp_path / "elsewhere" / "python3"
    link.parent.mkdir()
    link.symlink_to(Path(sys.executable).resolve())
    subprocess.run([link, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    (libraries,) = tmp_path.glob("venv/lib/python*/site-packages")
    libraries.rmdir()
    libraries.symlink_to(Path(psutil.__file__).parents[1])
    script = "from course_lib.teaching.grading.sandbox import protection; print(protection())"
    command = [tmp_path / "venv" / "bin" / "python", "-c", script]
    assert subprocess.check_output(command, text=True).startswith("bubblewrap")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has bubblewrap")
def test_bubblewraps_own_error_is_shown(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions' >&2\nexit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sandbox, "has_bubblewrap", sandbox.has_bubblewrap.__wrapped__)
    assert "NO SANDBOX" in sandbox.protection()
    told = sandbox.how_to_get_it()
    assert "bwrap: No permissions" in told and "Ubuntu 24.04" in told and "Install" not in told


def test_written_files_stay_in_the_scratch_folder(tmp_path, monkeypatch):
    without_bubblewrap(monkeypatch)
    code = [f"%%writefile {tmp_path}/ones.py\nONE = 1", "from ones import ONE"]
    code.append("count_filled = lambda row: ONE * row.count('■')")
    assert grade(code)["count_filled"].points == 1
    assert not list(tmp_path.iterdir())


def test_a_notebook_of_too_many_statements_gets_no_score():
    with pytest.raises(Refusal, match="5,000 statements"):
        grade(["x = 1\n" * 100] * 51)
