"""Plain words under Python's own message, when it can't read a code cell."""

import re
import sys
from typing import Any

from course_lib.checking.cards import markup

_MEANINGS = {  # Python's message, and what it means
    r"invalid character '[‘’“”]'": "These are curly quotes, as a word processor makes them. "
    "Delete them, and type straight ones.",
    r"invalid character '[■□]'": "A square is text, so it needs quotes. Or write `FILLED` or "
    "`EMPTY`.",
    r"invalid (non-printable )?character": "Python does not know this character. It may have come "
    "with pasted text. Delete it, and type it again.",
    r"expected ':'": "A line that opens a block, such as `if`, `else`, `for`, `while` or `def`, "
    "ends with a colon. `else` takes no test: that is `elif`.",
    r"expected an indented block": "After a line that ends with a colon, the next line must be "
    "indented further, by four spaces.",
    r"unexpected indent": "This line is indented further than the one above, which opens no block.",
    r"unindent does not match|inconsistent use of tabs": "This line does not line up with any "
    "block above it. Indent by four spaces for each level.",
    r"'(.)' was never closed": r"The `\1` that is marked has no partner. Count the brackets from "
    r"there.",
    r"unmatched '(.)'|closing parenthesis '(.)'": r"The `\1\2` that is marked closes no bracket "
    r"of its kind.",
    r"unterminated .*string": "A string is opened here and never closed. It ends with the same "
    "kind of quote that it began with.",
    r"'(\w+)' (outside|not properly in) (function|loop)": r"This `\1` is not inside a \3. Indent "
    r"it so that it is.",
    r"forgot a comma": "Two things stand side by side. Is a comma or an operator missing between "
    "them?",
    r"Missing parentheses in call": "`print` is a function: what it prints goes in round brackets.",
}
_TEST_WITH_ONE_EQUALS = re.compile(
    r"\s*(if|elif|while)\b(?:[^#'\"(]|\([^()]*\))*?(?<![=!<>:])=(?![=<>])"
)


def syntax_meaning(error: SyntaxError) -> str:
    """What the error most likely means, or '' if we have nothing to add."""
    line = error.text or ""
    if re.search(
        "instead of '='|invalid syntax$|cannot assign", error.msg
    ) and _TEST_WITH_ONE_EQUALS.match(line):
        return "One `=` gives a variable a value. To ask if two things are equal, write `==`."
    if re.match(r"\s*else\s+if\b", line):
        return "Python writes `else if` as one word, `elif`."
    for pattern, words in _MEANINGS.items():
        if found := re.search(pattern, error.msg):
            return found.expand(words)
    return ""


def explain_syntax_errors() -> None:
    """In a notebook, from now on. Anywhere else this does nothing."""
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        shell.events.register("post_run_cell", _after_a_cell)


def _after_a_cell(result: Any) -> None:
    error = result and result.error_before_exec
    if isinstance(error, SyntaxError) and (words := syntax_meaning(error)):
        markup.show(markup.card("In plain words", markup.ORANGE, [markup.paragraph(words)]))
