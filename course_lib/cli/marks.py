"""The commands that give marks."""

from pathlib import Path
from typing import Annotated

import typer

from course_lib.cli.errors import fail, plain_errors

commands = typer.Typer()
Seed = Annotated[int | None, typer.Option(help="Decides the cases. Default: a fresh one.")]
Packs = Annotated[
    list[Path] | None,
    typer.Option(metavar="DIR", help="A pack of your own exercises. Repeatable."),
]


@commands.command()
def check(
    notebooks: Annotated[list[Path], typer.Argument(metavar="NOTEBOOK...")],
    seed: Seed = None,
    pack: Packs = None,
) -> None:
    """Score notebooks as the grader would. The exit status is 0 only on full marks."""
    from course_lib.teaching import terminal

    with plain_errors():
        _use(pack)
        raise typer.Exit(terminal.check(notebooks, seed))


@commands.command()
def grade(
    submissions: Annotated[
        Path, typer.Argument(help="A folder, or a zip from Canvas, Moodle, Blackboard or D2L.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")],
    seed: Seed = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Notebooks at a time. Default: one for each core.")
    ] = None,
    gradebook: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A Canvas export or Moodle worksheet to fill a copy of."),
    ] = None,
    lesson: Annotated[
        list[str] | None,
        typer.Option(metavar="NUMBER", help="A lesson that was set. Repeatable."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The gradebook column for the total.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace scores that the gradebook has already.")
    ] = False,
    pack: Packs = None,
) -> None:
    """Grade a class: scores, a feedback page for each student, and a report."""
    from course_lib.teaching import terminal

    if (column or overwrite) and not gradebook:
        fail("--column and --overwrite say how to fill a --gradebook, and none is given.")
    options = terminal.GradeOptions(seed, jobs, gradebook, lesson or [], column, overwrite)
    with plain_errors():
        _use(pack)
        raise typer.Exit(terminal.grade(submissions, out, options))


@commands.command()
def totals(
    results: Annotated[list[Path], typer.Argument(metavar="RESULTS...", help="Results folders.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The CSV file to write.")],
) -> None:
    """Join results folders: a row for each student, a column for each lesson, and the total."""
    from course_lib.teaching import terminal

    with plain_errors():
        terminal.totals(results, out)


def _use(folders: list[Path] | None) -> None:
    from course_lib.teaching import packs

    for folder in folders or []:
        packs.use(folder)


@commands.command()
def export_nbgrader(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write the lessons to DIR as an nbgrader course. Files that are already there are kept."""
    from course_lib.teaching.publishing.nbgrader_course import export

    with plain_errors():
        new = export(folder)
    typer.echo(f"The nbgrader course is in {folder} ({len(new)} files added, none replaced).")
