"""Python in a browser has no threads, processes or file locks, and maybe no plotting libraries."""

import subprocess
import sys

SCRIPT = """
import subprocess, sys, threading

def refuse(*details, **more):
    raise RuntimeError("can't start")

sys.modules.update(dict.fromkeys(['matplotlib', 'PIL', 'filelock']))
from course_lib import widgets
from course_lib.solutions.lesson13 import create_app
from course_lib.widgets import web_page
from tests.widgets.controls import choose, click, move, results, told

threading.Thread.start = subprocess.Popen.__init__ = refuse
sys.platform = 'emscripten'

def endless(row):
    while True:
        row = row

editor = widgets.editor('mine', ['■□', '□□'])
move(editor, 'stroke', (1, 1))
assert 'More than one' in editor.view._note['text']
assert 'Every change is saved' in told(editor)
click(editor, 'Repair')
assert 'Cells added: 1' in told(editor)
choose(editor.menu, 'Gallery: sun')
move(editor, 'rest')
assert 'Very hard' in editor.view._note['text']

player = widgets.player('heart')
click(player, 'Hint')
click(player, 'Apply hint')
assert '■' in str(player.grid) and not told(player)

assert 'ran for too long' in results(widgets.row_lab(endless))
assert len(widgets.replay('smiley').steps) > 10

board = widgets.board()
click(board, 'Solve')
assert board.digits['M'] == 1

assert 'Cryptarithm solver' in web_page.serve(create_app()).still()["text/html"]
"""


def test_every_widget_works(pytestconfig, course_home):
    subprocess.run([sys.executable, "-c", SCRIPT], cwd=pytestconfig.rootpath, check=True)
    assert (course_home / "saves/drawing-mine.json").exists()
