"""The `course` command. Each command imports what it needs, so that all start quickly."""

import io
import signal
import sys
from contextlib import suppress
from typing import Any

import typer

from course_lib.cli import lessons, marks
from course_lib.errors import Refusal


class _Commands(typer.core.TyperGroup):
    def invoke(self, context: Any) -> Any:
        """A command fails with one plain sentence, and no traceback."""
        if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it may lack ✓
            sys.stdout.reconfigure(errors="backslashreplace")
        with suppress(ValueError):  # being terminated must leave no process behind, as with Ctrl-C
            signal.signal(signal.SIGINT, signal.default_int_handler)
            signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
        try:
            return super().invoke(context)
        except Refusal as error:
            message = str(error)
        except OSError as error:
            file = error.filename2 or error.filename or "a file"
            message = f"Can't use {file}: {error.strerror}."
        typer.echo(f"Error: {message}", err=True)
        raise typer.Exit(1)


app = typer.Typer(
    cls=_Commands,
    help="Learn programming through nonograms and cryptarithms.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(lessons.commands)
app.add_typer(marks.commands)
