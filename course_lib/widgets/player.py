"""The player: solve a nonogram with the mouse, with hints if you want them."""

from functools import partial
from os import PathLike
from pathlib import Path

from course_lib import nonogram, storage
from course_lib.errors import PuzzleError
from course_lib.nonogram.puzzle import EMPTY, FILLED, UNKNOWN, Puzzle, Rows, transpose
from course_lib.widgets import puzzle_files, saves
from course_lib.widgets.app import bar
from course_lib.widgets.controls import Choices, Menu, UploadButton
from course_lib.widgets.grid import Grid, Line, as_cells, blank, by_line
from course_lib.widgets.notes import SECONDS, sentence
from course_lib.widgets.saves import SavingApp

Subject = Puzzle | Rows | str | PathLike[str]  # a string is a gallery picture's name, or a path
HOW_TO_PLAY = "Click or drag to fill cells. Right click to cross out those that must stay empty."
ADVICE = {FILLED: " Fill what is framed.", EMPTY: " Cross out what is framed."}


def player(puzzle: Subject | None = None, name: str | None = None) -> "Player":
    """Play a puzzle, a grid's clues, a gallery picture or a file; with none, choose from a menu.

    A game is saved as it changes if it has a `name`, or comes from the gallery or a file.
    """
    if name is not None:
        saves.check_name(name)
    if puzzle is None:
        game = Player(as_puzzle("heart"), None, prefix=f"{name}-" if name else "")
        game.offer_menu()
        game.attempt(partial(game.open_named, last_played(game.prefix)))
        return game
    clues = as_puzzle(puzzle)
    if isinstance(puzzle, str) and puzzle in nonogram.gallery():
        game, last = Player(clues, name or puzzle), last_played("")
        if saves.FROM_A_FILE.fullmatch(last) and game.grid == blank(clues):
            game.offer_menu()
            game.say(f"To go on with your last game, choose 'Saved: {last}' under Puzzle.", "hint")
        return game
    if isinstance(puzzle, str | PathLike):
        name = name or saves.game_name(Path(puzzle).stem, clues)
    return Player(clues, name)


def last_played(prefix: str) -> str:
    """The name of the newest game from the gallery or from a file."""
    pictures = [prefix + picture for picture in nonogram.gallery()]
    files = filter(saves.FROM_A_FILE.fullmatch, saves.names("game"))
    return saves.newest("game", [*pictures, *files]) or pictures[0]


def as_puzzle(subject: Subject) -> Puzzle:
    if isinstance(subject, Puzzle):
        return subject
    if not isinstance(subject, str | PathLike):
        return Puzzle.from_grid(as_cells(subject))
    if subject in (pictures := nonogram.gallery()):
        return Puzzle.from_grid(pictures[str(subject)])
    for path in Path(subject).expanduser(), storage.home() / subject:
        if path.is_file():
            return puzzle_files.puzzle_in(path.name, path.read_bytes())
    raise PuzzleError(
        f"{str(subject)!r:.80} is not a file beside this notebook or at the top of the course "
        f"folder, and is not in the gallery. It has {', '.join(pictures)}."
    )


def misfits(puzzle: Puzzle, grid: tuple[str, ...]) -> list[Line]:
    """The lines that can't be completed any more."""
    clues, lines = by_line(puzzle.rows, puzzle.columns), by_line(grid, transpose(grid))
    return [name for name, line in lines.items() if not nonogram.fits(clues[name], line)]


class Player(SavingApp):
    """The games that it opens from the gallery are saved under `prefix` and the picture's name."""

    def __init__(self, puzzle: Puzzle, name: str | None, prefix: str = "") -> None:
        super().__init__(Grid(blank(puzzle), clues=puzzle, mode="play"))
        self.prefix = prefix
        self.menu: Menu | None = None
        self.hint_button = self.button("Hint", "Show the next deduction", self.hint)
        self.apply_button = self.button("Apply hint", "Make the move that it shows", self.apply)
        restart = self.button("Start again", "Clear the grid (Undo brings it back)", self.restart)
        self.buttons = [self.hint_button, self.apply_button, restart]
        self.upload = UploadButton(self, "Play a puzzle file, without seeing it", self.open_file)
        self.toolbar = bar(*self.buttons, self.upload)
        self.children = [self.toolbar, self.message, self.view]
        self.on_paint(self.moved)
        self.start(puzzle, name)

    def start(self, puzzle: Puzzle, name: str | None) -> None:
        self.puzzle = puzzle
        self.use(None)  # putting the grid up is not a move to save
        self.view._start(blank(puzzle), puzzle)
        self.show_standing()
        if name:
            self.use(saves.shared(name, puzzle))
            self.attempt(self.restore)

    def keep_as(self, name: str) -> None:
        """Give a name to a game that had none. If it is not yet begun, go on with the saved one."""
        self.use(saves.shared(name, self.puzzle))
        self.attempt(self.restore if self.grid == blank(self.puzzle) else self.keep)

    # Playing

    def moved(self) -> None:
        self.keep()
        self.show_standing()

    def show_standing(self) -> None:
        picture = [row.replace(UNKNOWN, EMPTY) for row in self.grid]
        won, wrong = Puzzle.from_grid(picture) == self.puzzle, misfits(self.puzzle, self.grid)
        self.hint_button.disabled, self.apply_button.disabled = won, True
        if not any(self.puzzle.rows):
            self.view._annotate("This picture is blank, so there is nothing to solve.")
        elif won:
            self.view._annotate("✓ Solved! Every row and column fits its clue.", "won")
        elif wrong:
            names = ", ".join(f"{kind} {index + 1}" for kind, index in wrong[:6])
            text = f"✗ These can't fit their clues any more: {names}{'…' if wrong[6:] else '.'}"
            self.view._annotate(text, "bad", wrong)
        else:
            filled, needed = "".join(self.grid).count(FILLED), sum(map(sum, self.puzzle.rows))
            text = f"{filled} of {needed} cells filled." if filled else HOW_TO_PLAY
            self.view._annotate(text)

    def hint(self) -> None:
        if step := nonogram.next_step(self.puzzle, self.grid, timeout=SECONDS):
            self.after_hint, self.apply_button.disabled = step.grid, not step.cells
            text, wrong = sentence(step.reason), misfits(self.puzzle, self.grid)
            tone = "bad" if step.kind == "mistake" else "hint"
            if step.kind == "line":
                text += ADVICE.get("".join({step.grid[r][c] for r, c in step.cells}), "")
            self.view._annotate(text, tone, wrong, step)

    def apply(self) -> None:
        if not self.apply_button.disabled:  # a click may have been on its way during a move
            self.view.grid = self.after_hint

    def restart(self) -> None:
        self.view.grid = blank(self.puzzle)

    # Other games

    def offer_menu(self) -> None:
        """Show a menu of the gallery and of the saved games, with this game chosen."""
        self.menu = self.menu or Menu(self, "Puzzle", self.list_choices)
        self.menu.refresh()
        self.menu.chosen = self.labels().get(self.save.name, "") if self.save else ""
        self.toolbar.children = [self.menu, *self.buttons, self.upload]

    def labels(self) -> dict[str, str]:
        """What the menu calls each game, by the name under which it is saved."""
        labels = {
            self.prefix + name: f"{name} ({len(grid)}×{len(grid[0])})"
            for name, grid in nonogram.gallery().items()
        }
        others = saves.names("game") + ([self.save.name] if self.save else [])
        return labels | {name: f"Saved: {name}" for name in others if name not in labels}

    def list_choices(self) -> Choices:
        return {label: partial(self.open_named, name) for name, label in self.labels().items()}

    def open_named(self, name: str) -> None:
        picture = name.removeprefix(self.prefix)
        is_gallery = name.startswith(self.prefix) and picture in nonogram.gallery()
        self.change_to(as_puzzle(picture) if is_gallery else saves.puzzle_of(name), name)

    def open_file(self, name: str, content: bytes) -> None:
        puzzle = puzzle_files.puzzle_in(name, content)
        self.change_to(puzzle, saves.game_name(Path(name).stem, puzzle))

    def change_to(self, puzzle: Puzzle, name: str) -> None:
        """Start another game. The one that is left can be found again in the menu."""
        if not self.save and self.grid != blank(self.puzzle):
            self.keep_as(saves.game_name("untitled", self.puzzle))
        left = self.save
        if left and left.problem:
            left.write(self.grid)
        self.start(puzzle, name)
        self.offer_menu()
        if left and left.problem and left is not self.save:
            self.say(f"{left.problem} That game is in the menu only until Python stops.", "bad")
