"""Start the runner with as little access as this system allows, and keep it within limits."""

import asyncio
import json
import os
import shutil
import signal
import site
import subprocess
import sys
from asyncio.subprocess import Process
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from course_lib.teaching.submissions.uploads import MB

STEP_SECONDS = 10.0  # of processor time, for one statement or one call
IDLE_SECONDS = 10.0  # of waiting, likewise
NOTEBOOK_SECONDS = 300.0  # of both, in all
MEMORY = 2000 * MB
FILE_SIZE = 20 * MB
MAX_REPLY = 20 * MB  # to one request
MAX_PROCESSES = 20
_TICK = 0.25
_PACKAGE = Path(__file__).resolve().parents[2]
_SERVE = f"from course_lib.teaching.grading.worker import serve; serve({MEMORY}, {FILE_SIZE})"


class Lost(Exception):
    """The process has ended, or had to be ended."""

    def __init__(self, kind: str, replies: list[Any]) -> None:
        self.kind = kind  # of the outcome that this amounts to
        self.replies = replies  # those that came before


class CannotGrade(Exception):
    """No fair score can be given. The message says why."""


class Sandbox:
    """One notebook's process, which is started again whenever it has been lost."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._spent = 0.0

    async def ask(self, *request: object) -> list[Any]:
        """The runner's replies. They are the student's to forge, so trust nothing in them."""
        process = self._process or await self._start()
        replies: list[Any] = []
        jobs = _converse(process, request, replies), self._watch(process.pid, replies)
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        if trouble := next(task.result() for task in tasks if task in done):
            await self.close()
            raise Lost(trouble, replies)
        return replies

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            _kill(process.pid)
            try:
                with suppress(TimeoutError):
                    await asyncio.wait_for(process.communicate(), 5)
            finally:
                self._scratch.cleanup()

    async def _start(self) -> Process:
        self._scratch = TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True)
        command, options = _launch(self._scratch.name, has_bubblewrap())
        pipe = subprocess.PIPE
        self._process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, limit=MAX_REPLY, **options
        )
        return self._process

    async def _watch(self, pid: int, replies: list[Any]) -> str:
        """Return at a limit. Time in which the process had no turn to run is not counted."""
        heard, busy, idle, before = -1, 0.0, 0.0, None
        while busy < STEP_SECONDS and idle < IDLE_SECONDS:
            await asyncio.sleep(_TICK)
            seconds, memory, count, runnable = _usage(pid)
            worked, before = max(seconds - (seconds if before is None else before), 0), seconds
            waited = _TICK if worked < _TICK / 10 and not runnable else 0
            busy, idle = (busy + worked, idle + waited) if heard == len(replies) else (0, 0)
            heard = len(replies)
            self._spent += worked + waited
            if self._spent > NOTEBOOK_SECONDS:
                raise CannotGrade(f"it needs over {NOTEBOOK_SECONDS:.0f} seconds to run")
            if memory > MEMORY or count > MAX_PROCESSES:
                return "crashed"
        return "timeout"


async def _converse(process: Process, request: object, replies: list[Any]) -> str | None:
    assert process.stdin and process.stdout
    process.stdin.write(json.dumps(request).encode() + b"\n")
    room = MAX_REPLY
    try:
        while (line := await process.stdout.readline()) != b"null\n":
            if (room := room - len(line)) < 0:
                return "too big"
            replies.append(json.loads(line))
    except (ValueError, RecursionError):  # no line at all, too long a one, or not JSON
        return "crashed"
    return None


def protection() -> str:
    limits = "a process of its own, a scratch folder, a clean environment, time and memory limits"
    if has_bubblewrap():
        return f"bubblewrap (no network, none of your files), {limits}."
    advice = " Install bubblewrap to stop that." if sys.platform == "linux" else ""
    return f"{limits}. NO SANDBOX: students' code can reach your files and the network.{advice}"


@cache
def has_bubblewrap() -> bool:
    """Does it work here? Some containers and systems forbid what it needs."""
    # Only this start can save Python's compiled files, which speed up all the later ones.
    if not _starts(wrapped=False):
        raise CannotGrade("Python does not start in a clean environment")
    return bool(shutil.which("bwrap")) and _starts(wrapped=True)


def _starts(wrapped: bool) -> bool:
    with TemporaryDirectory(prefix="course-") as scratch:
        command, options = _launch(scratch, wrapped)
        return subprocess.run(command, input=b"", **options).returncode == 0


def _launch(scratch: str, wrapped: bool) -> tuple[list[str], dict[str, Any]]:
    home = "/scratch" if wrapped else scratch
    libraries = [path for path in sys.path if path in _site_folders()]
    environment = {
        **dict.fromkeys(
            ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "COURSE_HOME", "PIP_TARGET"], home
        ),
        **dict.fromkeys(["PYTHONUTF8", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1"),
        **{
            name: os.environ[name]
            for name in ("SYSTEMROOT", "LD_LIBRARY_PATH")
            if name in os.environ
        },
        "PATH": os.defpath,
        "PYTHONPATH": os.pathsep.join([str(_PACKAGE.parent), *libraries]),
        "PYTHONHASHSEED": "0",
        "PIP_NO_INDEX": "1",
        "MALLOC_ARENA_MAX": "2",
        "MPLBACKEND": "agg",
    }
    options = {"cwd": scratch, "env": environment, "stderr": subprocess.DEVNULL}
    group = {"start_new_session": True, "creationflags": 0x200 if os.name == "nt" else 0}
    command = [sys.executable, "-P", "-c", _SERVE]
    return (_bubblewrap(scratch) if wrapped else []) + command, options | group


def _site_folders() -> list[str]:
    return [*site.getsitepackages(), site.getusersitepackages()]


def _bubblewrap(scratch: str) -> list[str]:
    """Programs and libraries can be read, the scratch folder written, and nothing else seen."""
    roots = ["/", "/usr", "/usr/local", sys.base_prefix, sys.prefix]
    roots.append(str(Path(sys.executable).resolve().parents[2]))
    visible = [
        str(Path(root, part)) for root in roots for part in ("bin", "lib", "lib64", "pyvenv.cfg")
    ]
    visible += ["/etc/ld.so.cache", "/etc/alternatives", *_site_folders(), str(_PACKAGE)]
    binds = [word for path in dict.fromkeys(visible) for word in ("--ro-bind-try", path, path)]
    return [
        *(str(shutil.which("bwrap")), "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"),
        *(*binds, "--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"),
        *("--bind", scratch, "/scratch", "--chdir", "/scratch", "--remount-ro", "/"),
    ]


def _family(pid: int) -> list[psutil.Process]:
    try:
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.Error:
        return []


def _usage(pid: int) -> tuple[float, int, int, bool]:
    """Processor seconds, bytes of memory, processes, and whether one is waiting for its turn."""
    seconds, memory, runnable, family = 0.0, 0, False, _family(pid)
    for process in family:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
            runnable |= psutil.LINUX and process.status() in ("running", "disk-sleep")
    return seconds, memory, len(family), runnable


def _kill(pid: int) -> None:
    family = _family(pid)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    for process in family:  # one may have left the group
        with suppress(psutil.Error):
            process.kill()
