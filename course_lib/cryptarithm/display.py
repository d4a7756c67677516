"""HTML for notebooks and the web page. It sets no colours, so it suits any theme."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

PRINTED = str.maketrans("*-", "×−")
FIGURES = "font-family:monospace;font-size:1.4em;line-height:1.35"
CELL = Markup('<span style="display:inline-block;width:1.1em;text-align:center">{}</span>')


def div(style: str, *inside: str) -> Markup:
    return Markup('<div style="{}">{}</div>').format(style, Markup().join(inside))


def equations(text: str) -> Markup:
    lines = text.translate(PRINTED).split("; ")
    return div(f"{FIGURES};overflow-wrap:anywhere", Markup("<br>").join(lines))


def sum_in_columns(rows: list[str], carries: list[int | None]) -> Markup:
    """The addends over a rule and the total, with the carries (units first) small on top."""
    width = max(map(len, rows))
    *addends, last, total = (cells(row.rjust(width)) for row in rows)
    small = (Markup("<small>{}</small>").format(n) if n else "" for n in reversed(carries))
    lines = [div("opacity:.7;font-size:1em", cells(["", *small]))] if any(carries) else []
    lines += [div("", cells(" "), row) for row in addends]
    lines += [div("", cells("+"), last), div("border-top:2px solid", cells(" "), total)]
    return div(f"{FIGURES};display:inline-block;white-space:nowrap", *lines)


def cells(texts: Iterable[str]) -> Markup:
    return Markup().join(map(CELL.format, texts))


def solution(filled: Markup, digits: Mapping[str, int], base: int) -> Markup:
    key: list[str] = [f"{letter}={digit}" for letter, digit in digits.items()]
    key += [Markup("(base&nbsp;{})").format(base)] if base != 10 else []
    return div("margin:.5em 0", filled, div("margin-top:.3em", Markup("&ensp;").join(key)))
