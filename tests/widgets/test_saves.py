"""Drawings and games come back, and no file is ever lost."""

import errno
import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from course_lib import PuzzleError, storage, widgets
from tests.widgets.controls import choose, click, move, save_as, told, upload

TEE = ("■■■", "□■□")


@pytest.fixture
def saves(course_home):
    return course_home / "saves"


@pytest.fixture
def fill_disk(monkeypatch):
    """Call it with True to make every write fail, and with False to make room again."""
    working = storage.write_atomically

    def failing(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda full: monkeypatch.setattr(
        storage, "write_atomically", failing if full else working
    )


def on_disk(path):
    return tuple(json.loads(path.read_bytes())["grid"])


def test_the_saves_of_the_first_release_open_whole_and_are_left_as_they_are(saves):
    samples = Path(__file__).with_name("saves_of_format_1")
    shutil.copytree(samples, saves)
    assert widgets.editor("my cat").grid == ("■□■", "■■■")
    assert widgets.player("heart").grid == ("□■?■□", "■■■■■", *["?????"] * 3)
    assert widgets.player(TEE, "mine").grid == ("■■?", "□??")
    assert all((saves / old.name).read_bytes() == old.read_bytes() for old in samples.iterdir())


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
    widgets.editor("tee").grid = TEE
    editor = widgets.editor()
    editor.grid = ["■□■"]
    choose(editor.menu, "Saved: tee")
    choose(editor.menu, "Gallery: heart")
    assert widgets.editor("tee").grid == TEE
    assert widgets.editor("untitled 1").grid == ("■□■",)


def test_saving_goes_on_after_a_file_is_opened_in_a_named_editor(saves):
    editor = widgets.editor("tee")
    editor.grid = TEE
    os.utime(saves / "drawing-tee.json", (1, 1))
    upload(editor, "duck.txt", b"#..\n...")
    assert "Changes to this one go to saves/drawing-duck 1.json" in told(editor)
    move(editor, "stroke", (1, 2))
    again = widgets.editor("tee")
    assert again.grid == TEE and "'duck 1', is under Open" in told(again)
    choose(again.menu, "Saved: duck 1")
    assert again.grid == ("■□□", "□□■")


@pytest.mark.parametrize(("slider", "value"), [(0, 4), (1, 200)], ids=["size", "threshold"])
def test_a_slider_asks_before_it_leaves_hand_edits_and_never_overwrites_them(saves, slider, value):
    editor, picture = widgets.editor("dusk"), io.BytesIO()
    Image.linear_gradient("L").save(picture, "PNG")
    upload(editor, "dusk.png", picture.getvalue())
    move(editor, "stroke", (0, 0))
    edited, control = editor.grid, editor.sliders.children[slider]
    control.value = value + 1
    assert editor.grid == edited and "won't have your changes" in told(editor)
    click(editor, "Cancel")
    assert editor.grid == edited
    control.value = value
    click(editor, "Trace afresh")
    move(editor, "stroke", (0, 1))
    assert editor.grid[0].startswith("■□■")
    assert on_disk(saves / "drawing-dusk.json") == edited
    assert on_disk(saves / "drawing-dusk 1.json") == editor.grid


def test_an_uploaded_game_is_found_again():
    player = widgets.player("heart")
    upload(player, "duck.txt", b"##\n#.")
    move(player, "stroke", (0, 0))
    assert widgets.player().grid == ("■?", "??")
    heart = widgets.player("heart")
    choose(heart.menu, re.search("'(Saved: duck .*)'", told(heart))[1])
    assert heart.grid == ("■?", "??")


def test_painting_goes_on_when_the_folder_cannot_be_written(saves):
    saves.write_text("a file is in the way")
    editor = widgets.editor("a")
    editor.grid = TEE
    assert "Not saved" in told(editor)
    assert editor.view.grid == TEE


def test_a_failed_save_stays_in_view_and_open_asks_before_it_drops_the_drawing(saves, fill_disk):
    editor = widgets.editor("a")
    editor.grid = ["■"]
    fill_disk(True)
    editor.grid = TEE
    click(editor, "Repair")
    assert "Not saved to saves/drawing-a.json: No space left" in told(editor)
    choose(editor.menu, "Gallery: heart")
    assert "lose this one?" in told(editor)
    click(editor, "Cancel")
    assert "Not saved" in told(editor) and "is saved" not in told(editor)
    assert editor.grid == widgets.editor("a").grid == TEE
    fill_disk(False)
    choose(editor.menu, "Gallery: heart")
    assert "safe in saves/drawing-a.json" in told(editor)
    assert on_disk(saves / "drawing-a.json") == TEE


@pytest.mark.parametrize("label", ["Saved: a", "Gallery: heart"])
def test_an_unnamed_drawing_that_cannot_be_saved_goes_only_if_its_owner_says_so(fill_disk, label):
    widgets.editor("a").grid = ["■"]
    editor = widgets.editor()
    editor.grid = TEE
    fill_disk(True)
    choose(editor.menu, label)
    assert editor.grid == TEE
    assert "No space left" in told(editor)
    click(editor, "Open it")
    assert editor.grid != TEE
    assert "safe" not in told(editor)


def test_a_game_that_cannot_be_saved_says_so_and_is_still_there_after_another(fill_disk):
    player = widgets.player()
    fill_disk(True)
    move(player, "stroke", (1, 0))
    click(player, "Hint")
    assert "Not saved" in told(player)
    choose(player.menu, "house (7×7)")
    assert "Not saved to saves/game-heart.json" in told(player)
    choose(player.menu, "heart (5×5)")
    assert player.grid[1] == "■????"


@pytest.mark.parametrize(
    "make", [lambda: widgets.editor("a", ["□□□"]), lambda: widgets.player(["■■■"], "a")]
)
def test_two_widgets_of_one_name_share_their_grid(saves, make):
    one, other = make(), make()
    for column, widget in enumerate([one, other, one]):
        move(widget, "stroke", (0, column))
    (path,) = saves.iterdir()
    assert one.grid == other.grid == on_disk(path) == ("■■■",)


def test_an_editor_left_by_an_earlier_run_of_its_cell_calls_no_make_clues():
    calls = []
    widgets.editor("a", make_clues=calls.append)
    widgets.editor("a").grid = TEE
    assert len(calls) == 1


def test_a_game_that_another_kernel_saved_is_kept_and_opens_from_the_menu(saves):
    player = widgets.player(TEE, "a")
    move(player, "stroke", (0, 0))
    path = saves / "game-a.json"
    path.write_bytes(path.read_bytes().replace(b"???", "□??".encode()))
    move(player, "stroke", (0, 1))
    assert "game-a (kept 1).json" in told(player)
    gallery = widgets.player()
    choose(gallery.menu, "Saved: a (kept 1)")
    assert gallery.grid == ("■??", "□??")


def test_kernels_that_save_at_the_same_moment_lose_no_drawing(saves):
    script = """if True:
        import sys, time
        from course_lib import storage
        from course_lib.widgets import saves

        write = storage.write_atomically  # a slow disk makes a clash certain
        storage.write_atomically = lambda *details: (time.sleep(0.02), write(*details))
        for number in range(20):
            print(flush=True)
            input()
            saves.shared(str(number)).write((sys.argv[1],))
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    kernels = [subprocess.Popen([sys.executable, "-c", script, cell], **pipes) for cell in "■□"]
    while all([kernel.stdout.readline() for kernel in kernels]):
        for kernel in kernels:
            kernel.stdin.write(b"\n")
    for kernel in kernels:
        kernel.communicate()
    assert sorted(map(on_disk, saves.iterdir())) == [("■",)] * 20 + [("□",)] * 20


def test_saving_under_a_name_in_use_asks_first_and_keeps_the_old_drawing(saves):
    first = widgets.editor("a")
    first.grid = ["■"]
    editor = widgets.editor(grid=TEE)
    save_as(editor, "a")
    assert "already a drawing called 'a'" in told(editor)
    click(editor, "Cancel")
    assert on_disk(saves / "drawing-a.json") == ("■",)
    save_as(editor, "a")
    click(editor, "Replace it")
    assert on_disk(saves / "drawing-a.json") == first.grid == TEE
    assert on_disk(saves / "drawing-a (kept 1).json") == ("■",)


@pytest.mark.parametrize("name", [None, "a"])
def test_play_it_keeps_its_game(name):
    editor = widgets.editor(name, TEE)
    click(editor, "Play it")
    move(editor.children[-1], "stroke", (0, 0))
    click(editor, "Back to drawing")
    again = widgets.editor(name, TEE) if name else editor
    click(again, "Play it")
    assert again.children[-1].grid == ("■??", "???")
