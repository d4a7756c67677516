"""The commands for an instructor's own exercises."""

from pathlib import Path
from typing import Annotated

import typer

from course_lib.cli.errors import plain_errors

commands = typer.Typer()
Folder = Annotated[Path, typer.Argument(metavar="DIR")]


@commands.command()
def new_pack(folder: Folder) -> None:
    """Write a pack to DIR: a small working exam, to edit into exercises of your own."""
    from course_lib.teaching import packs

    with plain_errors():
        files = packs.write_example(folder)
    typer.echo(f"Edit {files[0]} and {files[1]}. Then run `course verify-pack` on the folder.")


@commands.command()
def verify_pack(folder: Folder) -> None:
    """Try the pack in DIR as students and the grader will, and show what its handout gives away."""
    from course_lib.teaching import packs

    with plain_errors():
        for line in packs.verify(folder):
            typer.echo(line)
