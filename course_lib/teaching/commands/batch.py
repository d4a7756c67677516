"""Grade many notebooks at once, and keep each result as soon as it is there."""

import asyncio
import hashlib
import json
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from rich.console import Console
from rich.progress import track

from course_lib.errors import Refusal
from course_lib.storage import write_atomically
from course_lib.teaching.grading.grader import grade
from course_lib.teaching.grading.sandbox import PACKAGE, has_bubblewrap, protection
from course_lib.teaching.grading.verdicts import Verdict
from course_lib.teaching.notebooks.handouts import handouts
from course_lib.teaching.submissions.work import Work


def say(*lines: str) -> None:
    """Students' text must not steer the terminal."""
    for line in filter(None, lines):
        print(re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", "?", line), flush=True)


def grade_all(works: Sequence[Work], seed: int, jobs: int | None, store: Path) -> int:
    """Give each its verdicts or its problem. Return how many had no verdicts in `store` before."""
    say(f"Protection: {protection()}", f"Seed: {seed}")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    files = {work: store / f"{_key(work, seed)}.json" for work in works if not work.problem}
    new, console = [work for work in files if not files[work].exists()], Console(stderr=True)
    waiting = iter(track(files, "Grading", console=console, disable=not console.is_terminal))

    async def take_turns() -> None:
        for work in waiting:
            await _grade(work, seed, files[work])

    async def share_out() -> None:
        await asyncio.gather(*(take_turns() for _ in range(jobs or cores or 1)))

    asyncio.run(share_out())
    return sum(bool(work.verdicts) for work in new)


async def _grade(work: Work, seed: int, file: Path) -> None:
    with suppress(OSError, ValueError, TypeError):
        work.verdicts = [Verdict(*fields) for fields in json.loads(file.read_bytes())]
        return
    try:
        work.verdicts = await grade(work.notebook, work.lesson, seed, work.modules)
    except Exception as error:  # no notebook may stop the class
        is_known = isinstance(error, Refusal)
        work.problem = str(error) if is_known else f"the grader failed ({error!r:.200})"
    else:
        write_atomically(file, json.dumps(work.verdicts))


def _key(work: Work, seed: int) -> str:
    """All that a result depends on. One from outside the sandbox never passes for sandboxed."""
    ours = handouts()[work.lesson]
    facts = work.notebook, work.modules, work.lesson, ours.notebook, ours.pack_code, seed
    return _digest(ascii([facts, _our_code(), sys.version, has_bubblewrap()]).encode())


@cache
def _our_code() -> str:
    return _digest(b"".join(map(Path.read_bytes, sorted(PACKAGE.rglob("*.py")))))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
