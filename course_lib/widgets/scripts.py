"""The JavaScript that a widget sends to the browser."""

import json
from importlib.resources import files

from course_lib.nonogram.svg import INK, MARK, PAPER, RULE, SHADE

PALETTE = (
    f".puzzle-app, .puzzle-grid {{ --cell-paper: {PAPER}; --cell-ink: {INK}; "
    f"--cell-shade: {SHADE}; --cell-rule: {RULE}; --mark: {MARK}; }}\n"
)


def script(*names: str) -> str:
    """Scripts in `static` as one, after the style sheet and the code that all widgets share."""
    folder = files("course_lib.widgets") / "static"
    style, *code = ((folder / n).read_text("utf-8") for n in ("style.css", "shared.js", *names))
    return "\n".join([f"const STYLE = {json.dumps(PALETTE + style)};", *code])
