"""Start the worker with as little access as this system allows, and keep it within limits."""

import asyncio
import compileall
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
_PYTHON = Path(sys.executable).resolve()  # a link on the way to it may be hidden in the sandbox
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
        self.spent = 0.0  # seconds, as the limits count them

    async def ask(self, *request: object, seconds: float | None = None) -> list[Any]:
        """The worker's replies. They are the student's to forge, so trust nothing in them."""
        process = self._process or await self._start()
        replies: list[Any] = []
        watch = self._watch(process.pid, replies, seconds or STEP_SECONDS)
        jobs = _converse(process, request, replies), watch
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
        starting = asyncio.create_task(
            asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, limit=MAX_REPLY, **options
            )
        )
        try:
            return await asyncio.shield(starting)
        finally:  # even after Ctrl-C, or `close` would not know what to end
            self._process = await starting

    async def _watch(self, pid: int, replies: list[Any], allowed: float) -> str:
        """Return at a limit. Time in which the process had no turn to run is not counted."""
        heard, busy, idle, before = -1, 0.0, 0.0, None
        while busy < allowed and idle < IDLE_SECONDS:
            await asyncio.sleep(_TICK)
            seconds, memory, count, runnable = _usage(pid)
            worked, before = max(seconds - (seconds if before is None else before), 0), seconds
            waited = _TICK if worked < _TICK / 10 and not runnable else 0
            busy, idle = (busy + worked, idle + waited) if heard == len(replies) else (0, 0)
            heard = len(replies)
            self.spent += worked + waited
            if self.spent > NOTEBOOK_SECONDS:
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
    warning = f"{limits}. NO SANDBOX: students' code can reach your files and the network."
    if not shutil.which("bwrap"):
        return warning + (" Install bubblewrap to stop that." if sys.platform == "linux" else "")
    return f"{warning} Bubblewrap is installed, but failed: {_start_error(wrapped=True)}"


@cache
def has_bubblewrap() -> bool:
    """Does it work here? Some containers and systems forbid what it needs."""
    compileall.compile_dir(_PACKAGE, quiet=2)  # a sandbox can't save what it compiles
    if shutil.which("bwrap") and not _start_error(wrapped=True):
        return True
    if error := _start_error(wrapped=False):
        raise CannotGrade(f"Python does not start in a clean environment: {error}")
    return False


def _start_error(wrapped: bool) -> str:
    """The last thing that a worker says if it can't start, or ''."""
    with TemporaryDirectory(prefix="course-") as scratch:
        command, options = _launch(scratch, wrapped)
        options["stderr"] = subprocess.PIPE
        ended = subprocess.run(command, input=b"", **options)
    said = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (said or f"exit status {ended.returncode}") if ended.returncode else ""


def _launch(scratch: str, wrapped: bool) -> tuple[list[str], dict[str, Any]]:
    home = "/scratch" if wrapped else scratch
    libraries = [path for path in map(os.path.realpath, sys.path) if path in _site_folders()]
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
    python = [*_bubblewrap(scratch), str(_PYTHON)] if wrapped else [sys.executable]
    return [*python, "-P", "-c", _SERVE], options | group


def _site_folders() -> list[str]:
    return [*map(os.path.realpath, [*site.getsitepackages(), site.getusersitepackages()])]


def visible_paths() -> list[str]:
    """The programs and libraries, which are all that can be read under bubblewrap."""
    roots = ["/", "/usr", "/usr/local", sys.base_prefix, sys.prefix, str(_PYTHON.parents[1])]
    parts = "bin", "lib", "lib64", "pyvenv.cfg"
    paths = [str(Path(root, part)) for root in roots for part in parts]
    paths += ["/etc/ld.so.cache", "/etc/alternatives", *_site_folders(), str(_PACKAGE)]
    return list(dict.fromkeys(paths))


def _bubblewrap(scratch: str) -> list[str]:
    binds = [word for path in visible_paths() for word in ("--ro-bind-try", path, path)]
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
