"""Drawings and games come back, and no file is ever lost."""

import json
import os

import pytest

from course_lib import PuzzleError, widgets
from tests.widgets.controls import choose, click, save_as, told

TEE = ("■■■", "□■□")


@pytest.fixture
def saves(course_home):
    return course_home / "saves"


def test_a_named_drawing_and_a_named_game_come_back(saves):
    widgets.editor("Zoë's 猫").grid = TEE
    widgets.player(TEE, "Zoë's 猫").grid = ["■??", "□??"]
    assert widgets.editor("Zoë's 猫", grid=["■"]).grid == TEE
    assert widgets.player(TEE, "Zoë's 猫").grid == ("■??", "□??")
    assert len(list(saves.iterdir())) == 2


def test_format_1_opens_even_after_a_windows_editor_has_saved_it(saves):
    saves.mkdir()
    drawing = '{"format": 1,\r\n"grid": ["■□"]}'
    game = '{"format": 1, "grid": ["■?"], "rows": [[1]], "columns": [[1], []]}'
    (saves / "drawing-a.json").write_text(drawing, encoding="utf-8-sig")
    (saves / "game-a.json").write_text(game, encoding="utf-16")
    assert widgets.editor("a").grid == ("■□",)
    assert widgets.player(["■□"], "a").grid == ("■?",)


def test_the_gallery_keeps_each_game_and_opens_on_the_last_one_played(saves):
    player = widgets.player()
    player.grid = ["□????", *player.grid[1:]]
    os.utime(saves / "game-heart.json", (1, 1))
    choose(player.menu, "house (7×7)")
    player.grid = ["□" * 7, *player.grid[1:]]
    again = widgets.player()
    assert again.grid == player.grid
    choose(again.menu, "heart (5×5)")
    assert again.grid == widgets.player("heart").grid == ("□????", *["?????"] * 4)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"format": 1, "gri',
        b"\xff\xfe\x00",
        b"[]",
        b"[" * 100_000,
        b'{"format": 1, "grid": ["x"]}',
        b'{"format": 1, "grid": 5}',
        '{"format": 2, "grid": ["■"]}'.encode(),
        '{"format": 1, "grid": ["■"], "rows": [[1]], "columns": [[1]]}'.replace("■", "?").encode(),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("kind", ["drawing", "game"])
def test_an_unusable_save_is_set_aside_and_never_overwritten(saves, kind, content):
    saves.mkdir()
    path = saves / f"{kind}-a.json"
    for number in (1, 2):
        path.write_bytes(content)
        widget = widgets.editor("a") if kind == "drawing" else widgets.player(TEE, "a")
        assert "can't be used" in told(widget)
        assert path.read_bytes() == content
        widget.grid = TEE
        assert f"{kind}-a (kept {number}).json" in told(widget)
        assert (saves / f"{kind}-a (kept {number}).json").read_bytes() == content
        assert json.loads(path.read_bytes())["grid"] == list(TEE)


@pytest.mark.parametrize("name", ["../up", "/top", "a\\b", "C:x", "", " ", "a\n", "x" * 51, TEE])
def test_a_name_cannot_leave_the_folder(name):
    for make in (widgets.editor, lambda name: widgets.player(TEE, name)):
        with pytest.raises(PuzzleError, match="A name is"):
            make(name)


def test_the_save_button_names_a_drawing(saves):
    editor = widgets.editor(grid=TEE)
    save_as(editor, "../up")
    assert "A name is" in told(editor)
    assert not saves.exists()
    save_as(editor, "tee")
    click(editor, "Invert")
    assert widgets.editor("tee").grid == ("□□□", "■□■")


def test_opening_something_else_loses_neither_a_named_nor_an_unnamed_drawing():
    editor = widgets.editor("tee")
    editor.grid = TEE
    choose(editor.menu, "Gallery: heart")
    editor.grid = ["■□■"]
    choose(editor.menu, "Saved: tee")
    assert editor.grid == TEE
    assert widgets.editor("untitled 1").grid == ("■□■",)


def test_painting_goes_on_when_the_folder_cannot_be_written(saves):
    saves.write_text("a file is in the way")
    editor = widgets.editor("a")
    editor.grid = TEE
    assert "Not saved" in told(editor)
    assert editor.view.grid == TEE
