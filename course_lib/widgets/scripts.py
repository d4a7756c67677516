"""The JavaScript that a widget sends to the browser."""

import json
from importlib.resources import files

from course_lib.nonogram.svg import INK, MARK, PAPER, RULE, SHADE

PALETTE = (
    f".puzzle-app, .puzzle-grid {{ --cell-paper: {PAPER}; --cell-ink: {INK}; "
    f"--cell-shade: {SHADE}; --cell-rule: {RULE}; --mark: {MARK}; }}\n"
)


def script(name: str) -> str:
    """One of the scripts in `static`, with the style sheet and the code that they all share."""
    folder = files("course_lib.widgets") / "static"
    style, shared, own = ((folder / n).read_text("utf-8") for n in ("style.css", "shared.js", name))
    return f"const STYLE = {json.dumps(PALETTE + style)};\n{shared}\n{own}"
