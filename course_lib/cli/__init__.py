"""The `course` command. Each command imports what it needs, so that all start quickly."""

import typer

from course_lib.cli import lessons, marks, packs

app = typer.Typer(
    help="Learn programming through nonograms and cryptarithms.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(lessons.commands)
app.add_typer(marks.commands)
app.add_typer(packs.commands)
