"""The Python half of the grid, row lab, player, editor and replay."""

import io
import re
import threading
from base64 import b64decode
from importlib import import_module
from pathlib import Path

import numpy
import pytest
from PIL import Image

from course_lib import PuzzleError, exercises, nonogram, widgets
from course_lib.checking.judge import judge
from course_lib.checking.observe import observe
from tests.lab import wait_until
from tests.widgets.controls import choose, click, move, results, told, upload

TEE = ("■■■", "□■□")
DIAGONAL = ("■□", "□■")
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"


def note(widget):
    return widget.view._note


def verdict(editor):
    move(editor, "rest")
    wait_until(lambda: note(editor)["tone"] != "waiting", "the verdict")
    assert note(editor)["grid"] == editor.grid
    return note(editor)


def endless(*arguments):
    while True:
        pass


def stubborn(*arguments):
    while True:
        try:
            endless()
        except:  # noqa: E722
            continue


def flood(*arguments):
    while True:
        print("again")


# The grid


def test_a_grid_is_a_tuple_of_strings_however_it_was_given():
    grid = widgets.Grid([["■", "□"]])
    assert grid.grid == ("■□",)
    grid.grid = "□□■"
    assert grid.grid == ("□□■",)


@pytest.mark.parametrize(
    "bad, cause",
    [(["■x"], "'x' in cell 2"), (["■", "■■"], "Row 2"), ([], "0×0"), (["□" * 101], "1 to 100")],
)
@pytest.mark.parametrize("make", [widgets.Grid, lambda grid: widgets.editor(grid=grid)])
def test_a_bad_grid_is_refused_and_the_old_one_stays(make, bad, cause):
    widget = make(TEE)
    with pytest.raises(PuzzleError, match=cause):
        widget.grid = bad
    assert widget.grid == TEE


def test_an_observer_may_change_the_grid_that_it_is_told_about():
    editor = widgets.editor(grid=["□□□"])
    editor.observe(lambda change: setattr(editor, "grid", ["■" + change.new[0][1:]]), "grid")
    move(editor, "stroke", (0, 2))
    assert editor.grid == editor.view.grid == ("■□■",)
    assert not editor.view._error


def test_undo_and_redo_go_through_strokes_and_commands_alike():
    editor, seen = widgets.editor(grid=["□□"]), []
    move(editor, "stroke", (0, 0), (0, 5))  # the grid has shrunk while this was on its way
    click(editor, "Invert")
    for action in ["undo"] * 3 + ["redo"] * 3:
        move(editor, action)
        seen += editor.grid
    assert seen == ["■□", "□□", "□□", "■□", "□■", "□■"]


# The row lab


@pytest.mark.parametrize(
    "function, expected",
    [
        (lambda row: nonogram.check_row(row), "✓ agrees"),
        (lambda row: (2, 1, 1), "✓ agrees"),
        (lambda row: [2, True, 1], "✗ differs"),
        (lambda row: "<b>", "&lt;b&gt;"),
        (lambda row: None, "still to be written"),
        (lambda row: print("<i>"), "It printed:\n&lt;i&gt;"),
        (lambda row: row[99], "IndexError"),
        (lambda: 0, "TypeError"),
        (lambda row: __import__("sys").exit(), "SystemExit"),
        (endless, "ran for too long"),
        (stubborn, "ran for too long"),
        (flood, "It printed:\nagain"),
    ],
)
def test_the_row_lab_says_what_a_function_did(function, expected, capsys):
    shown = results(widgets.row_lab(function))
    assert expected in shown
    assert "[2, 1, 1]" in shown
    assert not capsys.readouterr().out


def a_generator(row):
    yield from (len(run) for run in "".join(row).split("□") if run)


def numpy_integers(row):
    return list(numpy.array(list(a_generator(row)), int))


def changes_its_row(row):
    row[0] = "□"


def a_stub(row): ...


def another_stub(row):
    raise NotImplementedError


@pytest.mark.parametrize(
    "function, kind, words",
    [
        (a_generator, "wrong", "✗ differs"),
        (numpy_integers, "passed", "✓ agrees"),
        (changes_its_row, "raised", "stopped with an error"),
        (a_stub, "untouched", "still to be written"),
        (another_stub, "untouched", "still to be written"),
    ],
)
def test_the_row_lab_agrees_with_check(function, kind, words):
    exercise = exercises.find("check_row")
    assert judge(exercise, observe(exercise, function)).kind == kind
    assert words in results(widgets.row_lab(function))


def test_the_row_lab_follows_the_row_and_none_can_be_right():
    lab = widgets.row_lab(
        lambda row: {}.get(row), "?■", right=lambda row: None if "□" in row else row
    )
    assert "✓" not in results(lab)
    lab.grid = ["□■"]
    assert "✓ agrees" in results(lab)


def test_the_courses_own_function_is_not_called_yours():
    shown = results(widgets.row_lab(nonogram.check_row))
    assert "Your" not in shown
    assert shown.count("[2, 1, 1]") == 1


# The player


@pytest.mark.parametrize("grid", [DIAGONAL, ("□■", "■□"), ("?■", "■?")])
def test_any_grid_that_fits_the_clues_wins(grid):
    player = widgets.player(DIAGONAL)
    assert note(player)["tone"] != "won"
    player.grid = grid
    assert note(player)["tone"] == "won"


def test_impossible_lines_are_flagged():
    player = widgets.player(TEE)
    player.grid = ["?□?", "???"]
    assert note(player)["wrong"] == [("row", 0), ("column", 1)]


@pytest.mark.parametrize("name", ["heart", "smiley", "sun"])
def test_hints_alone_lead_from_a_mistake_to_the_picture(name):
    player, picture = widgets.player(name), nonogram.gallery()[name]
    player.grid = [("□" if picture[0][0] == "■" else "■") + player.grid[0][1:], *player.grid[1:]]
    for _ in "".join(picture) + "!":
        if note(player)["tone"] != "won":
            click(player, "Hint")
            assert note(player)["marked"]
            click(player, "Apply hint")
    assert tuple(row.replace("?", "□") for row in player.grid) == picture


def test_a_hint_is_not_applied_after_the_grid_has_changed():
    player = widgets.player(TEE)
    click(player, "Hint")
    player.grid = ["???", "□??"]
    click(player, "Apply hint")
    assert player.grid == ("???", "□??")


def test_a_player_refuses_an_unknown_picture_and_a_grid_of_another_size():
    with pytest.raises(PuzzleError, match="It has heart, house"):
        widgets.player("hart")
    with pytest.raises(PuzzleError, match="2×3"):
        widgets.player(TEE).grid = DIAGONAL


@pytest.mark.parametrize("given", [str, Path, lambda path: path.name])
def test_a_player_opens_a_file_unseen_and_keeps_the_game(course_home, given):
    nonogram.write(TEE, path := course_home / "duck.non")
    player = widgets.player(given(path))
    assert (player.puzzle, player.grid) == (nonogram.Puzzle.from_grid(TEE), ("???", "???"))
    move(player, "stroke", (0, 0))
    friend = widgets.player("duck")
    upload(friend, "duck.non", path.read_bytes())
    assert friend.grid == ("■??", "???")
    assert "■" not in str(widgets.player("duck").grid)


def test_a_bad_upload_leaves_the_game_and_a_good_one_keeps_it_in_the_menu():
    player = widgets.player(TEE)
    move(player, "stroke", (0, 0))
    upload(player, "a.non", b"")
    assert "a.non: The file is empty" in told(player)
    upload(player, "a.txt", b"#.\n##")
    assert player.grid == ("??", "??")
    choose(player.menu, next(label for label in player.menu.labels if "untitled" in label))
    assert player.grid == ("■??", "???")


# The editor


def test_the_editors_tools():
    editor = widgets.editor(grid=TEE)
    click(editor, "Invert")
    assert editor.grid == ("□□□", "■□■")
    editor.height.value, editor.width.value = 3, 2
    assert editor.grid == ("□□", "■□", "□□")
    click(editor, "Clear")
    assert editor.grid == ("□□",) * 3
    editor.grid = ["■"]
    assert (editor.height.value, editor.width.value, editor.grid) == (1, 1, ("■",))


@pytest.mark.parametrize("label", ["Print", "Play it", "Repair"])
def test_a_blank_drawing_is_no_puzzle(label):
    editor = widgets.editor()
    click(editor, label)
    assert "Draw something first" in told(editor)
    assert "nothing to solve" in note(widgets.player(editor.grid))["text"]


def test_repair_ends_an_ambiguity():
    editor = widgets.editor()
    editor.grid = DIAGONAL
    assert len(verdict(editor)["marked"]) == 4
    click(editor, "Repair")
    assert "Exactly one solution" in verdict(editor)["text"]
    assert "Cells added: 1" in told(editor)


@pytest.mark.parametrize("name, words", [("cat", "Easy"), ("snail", "Hard"), ("sun", "Very hard")])
def test_the_verdict_says_how_hard(name, words):
    editor = widgets.editor()
    choose(editor.menu, f"Gallery: {name}")
    assert words in verdict(editor)["text"]


def test_a_slow_solver_holds_nothing_up_and_its_stale_verdict_is_dropped(monkeypatch):
    started, release, real = threading.Event(), threading.Event(), nonogram.verdict

    def slow(puzzle, timeout):
        started.set()
        release.wait()
        return real(puzzle)

    monkeypatch.setattr(nonogram, "verdict", slow)
    editor, notes = widgets.editor(), []
    editor.view.observe(lambda change: notes.append(change.new["text"]), "_note")
    editor.grid = DIAGONAL
    started.wait()
    editor.grid = TEE
    release.set()
    assert "Exactly one" in verdict(editor)["text"]
    assert not any("More than one" in text for text in notes)


def out_of_time(puzzle, timeout):
    raise TimeoutError


def test_a_solver_that_runs_out_of_time_gives_no_verdict(monkeypatch):
    monkeypatch.setattr(nonogram, "verdict", out_of_time)
    editor = widgets.editor()
    editor.grid = DIAGONAL
    assert "No verdict" in verdict(editor)["text"]


@pytest.mark.parametrize(
    "make_clues, words, wrong",
    [
        (lambda grid: ([[3], [1]], [[1], [2], [1]]), "they are right", []),
        (lambda grid: ([[3], [1, 0]], [[1], [2], [1]]), "clues wrong", [("row", 1)]),
        (lambda grid: None, "still to be written", []),
        (lambda grid: 7, "should be a tuple", []),
        (lambda grid: ([[3], [1]], [[1], [2]]), "should have 3 items, but yours has 2", []),
        (lambda grid: (["3", "1"], ["1", "2", "1"]), "yours is a string", []),
        (lambda grid: 1 / 0, "ZeroDivisionError", []),
        (endless, "ran for too long", []),
    ],
)
def test_the_editor_takes_a_learners_make_clues(make_clues, words, wrong):
    editor = widgets.editor(grid=TEE, make_clues=make_clues)
    assert words in editor.clue_report.value
    assert note(editor)["wrong"] == wrong


def test_a_picture_follows_the_size_and_threshold_sliders():
    editor, picture = widgets.editor(), io.BytesIO()
    Image.linear_gradient("L").save(picture, "PNG")
    upload(editor, "Dusk.PNG", picture.getvalue())
    size, threshold = editor.sliders.children
    size.value = 4
    assert [row[0] for row in editor.grid] == list("■■□□")
    threshold.value = 200
    assert [row[0] for row in editor.grid] == list("■■■□")
    choose(editor.menu, "Gallery: heart")
    assert not editor.sliders.children


def dusk(kind="PNG"):
    """Dark grey at the top, and lighter grey at the bottom."""
    picture = io.BytesIO()
    Image.linear_gradient("L").point(lambda grey: grey // 2).save(picture, kind)
    return picture.getvalue()


def test_the_threshold_begins_at_the_one_that_suits_the_picture():
    editor = widgets.editor()
    upload(editor, "dusk.png", dusk())
    size, threshold = editor.sliders.children
    automatic = threshold.value
    assert automatic == pytest.approx(64, abs=4)
    threshold.value = 200
    assert editor.grid[-1][0] == "■"
    size.value, threshold.value = 7, automatic
    assert editor.grid == nonogram.from_picture(dusk(), 7)


@pytest.mark.parametrize("name", ["dusk.jfif", "dusk", "dusk.txt"])
def test_a_picture_is_known_by_its_content(name):
    editor = widgets.editor()
    upload(editor, name, dusk("JPEG"))
    assert (editor.grid[0], editor.grid[-1]) == ("■" * 25, "□" * 25)


def test_the_picture_button_gives_a_file_that_can_be_read_again_and_again():
    button = widgets.upload_picture()
    upload(button, "cat.heic", HEIC)
    assert button.file is None
    assert "JPEG" in told(button)
    upload(button, "<dusk>.png", dusk())
    assert "&lt;dusk&gt;.png is ready" in button.message.value
    assert [Image.open(button.file).size for _ in range(2)] == [(256, 256)] * 2
    again = widgets.upload_picture()  # as when its cell is run again
    assert again.file.read() == dusk()
    assert "&lt;dusk&gt;.png is ready" in again.message.value


@pytest.mark.parametrize("drawing", [DIAGONAL, DIAGONAL[::-1], TEE])
def test_print_warns_of_an_ambiguity_and_its_file_reopens_as_the_same_picture(drawing):
    editor = widgets.editor(grid=drawing)
    click(editor, "Print")
    assert ("more than one solution" in told(editor)) == (drawing != TEE)
    content = re.search('download="nonogram.non" href="[^,]*,([^"]*)', told(editor))[1]
    click(editor, "Clear")
    upload(editor, "nonogram.non", b64decode(content))
    assert editor.grid == drawing


def test_puzzle_files_open_by_upload(course_home):
    nonogram.write(nonogram.Puzzle.from_grid(TEE), course_home / "tee.non")
    editor = widgets.editor()
    upload(editor, "tee.non", (course_home / "tee.non").read_bytes())
    assert editor.grid == TEE
    for drawing in DIAGONAL, DIAGONAL[::-1]:
        upload(editor, "drawing.txt", "\n".join(drawing).encode())
        assert editor.grid == drawing


@pytest.mark.parametrize(
    "name, content, words",
    [
        ("a.png", b"rubbish", "a.png: There is no puzzle here"),
        ("a.png", dusk()[:60], "The image is damaged"),
        ("a.heic", HEIC, "JPEG"),
        ("a.non", b"", "a.non: The file is empty"),
        ("a.txt", "■□".encode("gbk"), "Save the file as UTF-8"),
        ("a.txt", b"#" * 101, "1 to 100"),
        ("a.non", b"width 2\nheight 2\nrows\n2\n0\ncolumns\n2\n0\n", "No picture fits"),
    ],
)
def test_a_bad_upload_is_explained_and_the_drawing_stays(name, content, words):
    editor = widgets.editor(grid=TEE)
    upload(editor, name, content)
    assert words in told(editor)
    assert editor.grid == TEE


# The replay


def test_the_replay_shows_the_librarys_steps():
    puzzle = nonogram.Puzzle.from_grid(nonogram.gallery()["heart"])
    replay, steps = widgets.replay(puzzle), list(nonogram.steps(puzzle))
    for step in steps:
        replay.slider.value += 1
        assert (replay.grid, note(replay)["line"]) == (step.grid, step.line)
    assert "Solved" in note(replay)["text"]


def test_lines_guesses_and_undos_are_inferred_from_a_grid_that_is_changed_in_place():
    def solve():
        grid = [["?", "?"], ["?", "?"]]
        for r, c, cell in [(0, 0, "■"), (0, 0, "■"), (1, 0, "□"), (0, 1, "□"), (0, 0, "?")]:
            grid[r][c] = cell
            yield grid
        yield None

    assert [(step.kind, step.line) for step in widgets.replay(DIAGONAL, solve()).steps[1:]] == [
        ("guess", None),
        ("line", ("column", 0)),
        ("line", ("row", 0)),
        ("undo", None),
        ("mistake", None),
    ]


@pytest.mark.parametrize(
    "steps, words, kept",
    [
        (lambda: None, "still to be written", 0),
        ([], "no step", 0),
        ([["■■■", "???"], ["■"]], "1×1", 1),
        (7, "not iterable", 0),
        (endless, "ran for too long", 0),
        (iter(lambda: None, 0), "first 50 steps", 50),
    ],
)
def test_the_replay_keeps_the_steps_before_the_trouble(steps, words, kept, monkeypatch):
    monkeypatch.setattr(import_module("course_lib.widgets.replay"), "SECONDS", 0.5)
    monkeypatch.setattr(import_module("course_lib.widgets.replay"), "MAX_STEPS", 50)
    replay = widgets.replay(TEE, steps)
    assert words in told(replay)
    assert replay.slider.max == kept
