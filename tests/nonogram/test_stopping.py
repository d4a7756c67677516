"""Timeouts and Ctrl-C. How soon they act is measured by benchmarks/nonogram_scaling.py."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from course_lib.deadline import Deadline
from course_lib.nonogram import Puzzle, next_step, repair, sat, solutions, steps, verdict
from course_lib.nonogram.board import Board
from tests.nonogram.oracle import noise, rooks

HARD = noise(45, 45, 0.35)
PUZZLE = Puzzle.from_grid(HARD)
CTRL_C = """
import os, signal, subprocess, sys
from course_lib.nonogram import Puzzle, gallery, sat, verdict
from tests.nonogram.oracle import noise

signal.signal(signal.SIGINT, signal.default_int_handler)
search = sat.search
def search_and_interrupt(board):
    subprocess.Popen(["sh", "-c", f"sleep 0.5; kill -INT {os.getpid()}"])
    return search(board)
for _ in range(2):
    sat.search = search_and_interrupt
    try:
        verdict(Puzzle.from_grid(noise(45, 45, 0.35)), timeout=60)
    except KeyboardInterrupt:
        print("stopped")
sat.search = search
print(verdict(Puzzle.from_grid(gallery()["ghost"])).status)
"""


def search(puzzle, timeout=None):
    board = Board.start(puzzle, Deadline(None))
    board.propagate()
    board.deadline = Deadline(timeout)
    return sat.search(board)


@pytest.mark.parametrize(
    "work",
    [
        lambda: list(solutions(rooks(30), 0.1)),
        lambda: list(search(PUZZLE, 0.3)),
        lambda: verdict(Puzzle.from_grid(noise(200, 200, 0.45)), 0.3),
        lambda: list(steps(PUZZLE, 0.1)),
        lambda: next_step(PUZZLE, ["?" * 45] * 44 + [HARD[-1]], 0.1),
        lambda: repair(HARD, 0.01),
    ],
)
def test_time_runs_out_on_any_thread(work):
    with ThreadPoolExecutor(1) as thread, pytest.raises(TimeoutError, match=r"within .* seconds"):
        thread.submit(work).result()


def test_solving_and_stopping_need_no_thread_or_process(monkeypatch):
    monkeypatch.delattr(threading.Thread, "start")
    monkeypatch.delattr(subprocess, "Popen")
    assert len(list(search(rooks(4)))) == 24
    with pytest.raises(TimeoutError):
        list(search(PUZZLE, 0.2))


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="sends a POSIX signal")
def test_ctrl_c_in_the_sat_solver_leaves_python_in_order(pytestconfig):
    command = [sys.executable, "-c", CTRL_C]
    done = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert (done.stdout.split(), done.stderr) == (["stopped", "stopped", "unique"], "")
