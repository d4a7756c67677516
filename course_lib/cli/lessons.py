"""The commands that hand out, open and build the lessons."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from course_lib.cli.errors import fail
from course_lib.exercises import lessons
from course_lib.storage import FIRST_LESSON
from course_lib.teaching.publishing.lesson_files import copy_lessons

commands = typer.Typer()
WORK = Path("work")


@commands.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")] = WORK) -> None:
    """Copy the lessons to DIR. Files that are already there are kept."""
    try:
        new = copy_lessons(folder)
    except OSError as error:
        fail(f"Can't copy the lessons to {folder}: {error.strerror}. Name another folder.")
    typer.echo(f"The lessons are in {folder} ({len(new)} added, none replaced).")


@commands.command(context_settings={"ignore_unknown_options": True})
def start(
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[DIR] [OPTIONS...]")] = None,
) -> None:
    """Copy the lessons to DIR (default: work) and open JupyterLab, which gets the OPTIONS."""
    options = list(arguments or [])
    folder = Path(options.pop(0)) if options and not options[0].startswith("-") else WORK
    init(folder)
    defaults = {
        "--ServerApp.root_dir": str(folder.resolve()),
        "--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        # A browser in a sandbox (Ubuntu's, or Windows' under WSL) can't open the redirect file.
        "--ServerApp.use_redirect_file": "False",
        "--ip": "127.0.0.1",  # in a container Jupyter would listen on every address
    }
    given = " ".join(options).replace("ServerApp.ip", "ip")
    options += [f"{name}={value}" for name, value in defaults.items() if name not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        options.append("--allow-root")
    command = [sys.executable, "-m", "jupyterlab", *options]
    if os.name != "nt":
        os.execv(sys.executable, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for JupyterLab to handle
    raise typer.Exit(subprocess.call(command))


@commands.command()
def build(
    names: Annotated[list[str] | None, typer.Argument(help="Lesson numbers, such as 03.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Only say what is out of date.")] = False,
) -> None:
    """Write the solved notebooks to notebooks/solutions."""
    from course_lib.teaching.publishing import build as builder

    chosen = [lesson for lesson in lessons() if lesson.name.startswith(tuple(names or [""]))]
    if not chosen:
        fail(f"No lesson begins with {' or '.join(names or [])}.")
    stale = []
    for lesson in chosen:
        try:
            if not check:
                builder.build(lesson)
                typer.echo(f"Built {lesson.name}")
            elif not builder.is_current(lesson):
                stale.append(lesson.name)
        except (builder.BuildError, OSError, SyntaxError, ValueError) as error:
            fail(f"{lesson.name}: {error}")
    if stale:
        fail(f"Out of date: {', '.join(stale)}. Run `course build`.")


@commands.command()
def web(port: Annotated[int, typer.Option(min=0, max=65535)] = 5000) -> None:
    """Serve the cryptarithm page on 127.0.0.1."""
    from course_lib.web import serve

    serve(port)
