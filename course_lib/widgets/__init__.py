"""Puzzles to touch. Leave a widget as the last line of a cell, or display() it."""

# Each function has the name of its module, and takes that module's place in this package.
from course_lib.widgets.board import board
from course_lib.widgets.editor import editor
from course_lib.widgets.grid import Grid
from course_lib.widgets.player import player
from course_lib.widgets.replay import replay
from course_lib.widgets.row_lab import row_lab
from course_lib.widgets.upload_picture import upload_picture

__all__ = ["Grid", "board", "editor", "player", "replay", "row_lab", "upload_picture"]
