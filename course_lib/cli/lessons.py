"""The commands that hand out, open and build the lessons."""

import os
import signal
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Exit, Option, Typer, echo, secho

from course_lib.errors import Refusal
from course_lib.exercises import lesson_called, lessons
from course_lib.storage import FIRST_LESSON
from course_lib.teaching.publishing import updating
from course_lib.teaching.publishing.lesson_files import copy_lessons

commands = Typer()
WORK = Path("work")
Folder = Annotated[Path, Argument(metavar="DIR")]
Port = Annotated[int, Option(min=0, max=65535)]
Lessons = Annotated[list[str] | None, Option(metavar="N", help="A number or name. Repeatable.")]
Packs = Annotated[list[Path] | None, Option(metavar="DIR", help="Your own exercises. Repeatable.")]


@commands.command()
def init(folder: Folder = WORK, lesson: Lessons = None, pack: Packs = None) -> None:
    """Copy the lessons to DIR. Files that are already there are kept."""
    new = _hand_out(folder, lesson or [], pack or [])
    echo(f"The lessons are in {folder} ({len(new)} added, none replaced).")
    if due := sum(map(_is_due, updating.notebooks_in(folder))):
        command = "course update" if folder == WORK else f'course update "{folder}"'
        secho(
            f"There is a new edition of {due} of these notebooks. To get it and keep your "
            f"work, run `{command}`. If you use run.py, write `python3 run.py` for `course`.",
            bold=True,
        )


def _is_due(path: Path) -> bool:
    with suppress(Refusal, OSError):
        _, changes = updating.update_for(path) or (None, None)
        return bool(changes)
    return False


def _hand_out(folder: Path, lessons: list[str], packs: list[Path]) -> list[Path]:
    """Write the chosen lessons and packs, or with no choice every lesson. Return what is new."""
    chosen, new = [*map(lesson_called, lessons)] if lessons or packs else None, []
    for pack in packs:
        from course_lib.teaching.packs.handout import hand_out

        new += hand_out(pack, folder)
    return new + copy_lessons(folder, chosen)


@commands.command()
def update(path: Annotated[Path, Argument(metavar="PATH")] = WORK) -> None:
    """Bring the new edition into a notebook, or a folder of them. Your own cells are kept."""
    folder = path.parent if path.is_file() else path
    notebooks = [path] if path.is_file() else updating.notebooks_in(folder)
    if not notebooks:
        raise Refusal(
            f"There are no notebooks in {path}. Name a notebook, or the folder of your lessons."
        )
    outcomes = Counter(_update(notebook, folder) for notebook in notebooks)
    if outcomes["updated"]:
        echo("If a notebook is open in JupyterLab, choose File > Reload Notebook from Disk.")
    if current := outcomes["current"]:
        echo(f"Notebooks that were up to date: {current} of {len(notebooks)}.")
    if outcomes["failed"] or outcomes["no lesson"] == len(notebooks):
        raise Exit(1)


def _update(path: Path, folder: Path) -> str:
    """Update one notebook and tell of it. Returns the outcome in a word or two."""
    try:
        if not (found := updating.update_for(path)):
            return "current"
        notebook, changes = found
        echo(f"Updated {path}. The old file is {updating.apply(notebook, path, folder)}.")
    except (Refusal, OSError) as error:
        echo(f"{path} was left as it is: {error}.", err=True)
        return "no lesson" if isinstance(error, updating.NoLesson) else "failed"
    for change, count in changes.items():
        echo(f"  Cells {change}: {count}")
    return "updated"


@commands.command(context_settings={"ignore_unknown_options": True})
def start(
    arguments: Annotated[list[str] | None, Argument(metavar="[DIR] [OPTIONS...]")] = None,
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
    raise Exit(subprocess.call(command))


@commands.command()
def build(
    names: Annotated[list[str] | None, Argument(help="Lesson numbers, such as 03.")] = None,
    check: Annotated[bool, Option("--check", help="Only say what is out of date.")] = False,
) -> None:
    """Write the solved notebooks to notebooks/solutions."""
    from course_lib.teaching.publishing import build as builder

    stale = []
    for lesson in [*map(lesson_called, names)] if names else lessons():
        try:
            if not check:
                builder.build(lesson)
                echo(f"Built {lesson.name}")
            elif not builder.is_current(lesson):
                stale.append(lesson.name)
        except (Refusal, OSError, SyntaxError, ValueError) as error:
            raise Refusal(f"{lesson.name}: {error}") from None
    if stale:
        raise Refusal(f"Out of date: {', '.join(stale)}. Run `course build`.")


@commands.command()
def site(
    folder: Folder,
    lesson: Lessons = None,
    pack: Packs = None,
    serve: Annotated[bool, Option("--serve", help="Then serve it on 127.0.0.1.")] = False,
    port: Port = 8000,
    pyodide: Annotated[
        Path | None, Option(metavar="DIR", help="A Pyodide for the site to carry.")
    ] = None,
) -> None:
    """Write the browser edition to DIR, as a static site."""
    from course_lib.teaching.publishing.site.whole import server, write_site

    for private in pack or []:
        if private.resolve().is_relative_to(folder.resolve()):
            raise Refusal(f"Move {private} out of {folder}, or the site would publish its answers.")
    with TemporaryDirectory() as handout:
        _hand_out(Path(handout), lesson or [], pack or [])
        write_site(folder, Path(handout), pyodide)
    echo(f"The site is in {folder}. Any web host can serve that folder.")
    if serve:
        try:
            running = server(folder, port)
        except OSError as error:
            raise Refusal(f"Port {port}: {error.strerror}. Choose another with --port.") from None
        echo(f"Open http://127.0.0.1:{running.server_port}/ to try it. Ctrl-C stops it.")
        with running, suppress(KeyboardInterrupt):
            running.serve_forever()


@commands.command()
def web(port: Port = 5000) -> None:
    """Serve the cryptarithm page on 127.0.0.1."""
    from course_lib.web import serve

    serve(port)
