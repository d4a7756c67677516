"""The pieces that cards are built of. Each has a plain-text and an HTML form.

Colours are JupyterLab's theme variables, with fallbacks for pages outside it.
"""

import re
import sys
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

GREEN = "var(--jp-success-color1, #388e3c)"
ORANGE = "var(--jp-warn-color1, #f57c00)"
BLUE = "var(--jp-brand-color1, #1976d2)"
GREY = "var(--jp-border-color0, #9e9e9e)"
_CODE = (
    "font-family:var(--jp-code-font-family, monospace);font-size:13px;color:inherit;"
    "background:rgba(128,128,128,.14);border-radius:3px;white-space:pre-wrap;"
    "overflow-wrap:anywhere"
)


class Piece(NamedTuple):
    text: str
    html: str


def paragraph(words: str, label: str = "") -> Piece:
    """Words, in which `backticks` mark code."""
    code = rf'<code style="{_CODE};padding:1px 4px">\1</code>'
    html = re.sub(r"`([^`]+)`", code, escape(words))
    if label:
        words, html = f"{label} {words}", f"<b>{escape(label)}</b> {html}"
    return Piece(words, f'<div style="margin-top:8px">{html}</div>')


def code(text: str, label: str = "") -> Piece:
    style = f"{_CODE};margin:2px 0 0;padding:6px 8px;max-height:32em;overflow:auto"
    return labelled(Piece(text, f'<pre style="{style}">{escape(text)}</pre>'), label)


def labelled(piece: Piece, label: str) -> Piece:
    text = "\n".join(f"    {line}" for line in piece.text.splitlines())
    caption = f'<div style="margin-top:8px;font-size:90%;opacity:.8">{escape(label)}</div>'
    return Piece(f"{label}:\n{text}" if label else text, caption + piece.html)


def stack(pieces: Sequence[Piece]) -> Piece:
    return Piece("\n".join(p.text for p in pieces), "".join(p.html for p in pieces))


def side_by_side(pieces: Sequence[Piece]) -> Piece:
    boxes = "".join(f'<div style="flex:1 1 14em;min-width:0">{p.html}</div>' for p in pieces)
    html = f'<div style="display:flex;flex-wrap:wrap;gap:0 16px">{boxes}</div>'
    return Piece(stack(pieces).text, html)


def card(title: str, colour: str, pieces: Sequence[Piece]) -> Piece:
    body = stack(pieces)
    style = (
        f"border:1px solid {GREY};border-left:6px solid {colour};border-radius:6px;"
        "padding:10px 14px;margin:4px 0;max-width:54em;line-height:1.5;"
        "color:var(--jp-content-font-color1, inherit)"
    )
    html = f'<div style="{style}"><b style="font-size:110%">{escape(title)}</b>{body.html}</div>'
    # Half of a surrogate pair is a legal string, but no file or browser will take it.
    return Piece(
        *(part.encode(errors="replace").decode() for part in (f"{title}\n{body.text}", html))
    )


def show(piece: Piece) -> None:
    """Display it in a notebook, and print it anywhere else."""
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        ipython.display.display({"text/plain": piece.text, "text/html": piece.html}, raw=True)
    else:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(piece.text.encode(encoding, "replace").decode(encoding))
