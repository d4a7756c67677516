"""Talk to one notebook's worker, and keep it within limits."""

import asyncio
import json
import os
import signal
import sys
from asyncio import Task
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from course_lib.errors import Refusal
from course_lib.running.calls import Outcome
from course_lib.teaching.grading.sandbox import has_bubblewrap, launch
from course_lib.teaching.grading.worker import MEMORY

STEP_SECONDS = 10.0  # of processor time, for one statement or one call
IDLE_SECONDS = 10.0  # of waiting, likewise
NOTEBOOK_SECONDS = 300.0  # of both, in all
MAX_REPLY = 20_000_000  # bytes, to one request
MAX_PROCESSES = 20
_TICK = 0.25


class Worker:
    """Its process is started again whenever it has been lost or closed."""

    def __init__(self, user: int = 0) -> None:
        self.user, self.spent = user, 0.0  # seconds, as the limits count them
        self.process: Process | None = None

    async def ask(self, *request: object, seconds: float | None = None) -> list[Any]:
        """The replies, which a student can forge. If the process is lost, an outcome says how."""
        process = self.process or await self._start()
        replies: list[Any] = []
        talk = asyncio.create_task(_converse(process, request, replies))
        try:
            trouble = await self._watch(process.pid, talk, replies, seconds or STEP_SECONDS)
        finally:
            talk.cancel()
            await asyncio.wait([talk])
        if trouble:
            await self.close()
            replies.append(Outcome(trouble))
        return replies

    async def close(self) -> None:
        process, self.process = self.process, None
        if process:
            _kill(process.pid)
            with self._scratch, suppress(TimeoutError):
                await asyncio.wait_for(process.communicate(), 5)

    async def _start(self) -> Process:
        self._scratch = TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True)
        command, options = launch(self._scratch.name, not self.user and has_bubblewrap(), self.user)
        options |= {"stdin": PIPE, "stdout": PIPE, "stderr": DEVNULL, "limit": MAX_REPLY}
        starting = asyncio.create_task(asyncio.create_subprocess_exec(*command, **options))
        try:
            return await asyncio.shield(starting)
        finally:  # even after Ctrl-C, or `close` would not know what to end
            self.process = await starting

    async def _watch(self, pid: int, talk: Task[str], replies: list[Any], allowed: float) -> str:
        """Return the trouble, or ''. Time that it spends waiting for its turn is not counted."""
        heard, busy, idle, before = -1, 0.0, 0.0, None
        while busy < allowed and idle < IDLE_SECONDS:
            await asyncio.wait([talk], timeout=_TICK)
            if talk.done():
                return talk.result()
            seconds, memory, count, runnable = _usage(pid)
            worked, before = max(seconds - (seconds if before is None else before), 0), seconds
            waited = _TICK if worked < _TICK / 10 and not runnable else 0
            busy, idle = (busy + worked, idle + waited) if heard == len(replies) else (0, 0)
            heard = len(replies)
            self.spent += worked + waited
            if self.spent > NOTEBOOK_SECONDS:
                raise Refusal(f"it needs over {NOTEBOOK_SECONDS:.0f} seconds to run")
            if memory > MEMORY or count > MAX_PROCESSES:
                return "crashed"
        return "timeout"


async def _converse(process: Process, request: object, replies: list[Any]) -> str:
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
    return ""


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
