"""Python's commonest error messages in a beginner's words, on a card or under a code cell."""

import ast
import difflib
import keyword
import re
import sys
from typing import Any

from course_lib.checking.cards import markup

_MEANINGS = {
    r"UnboundLocalError.*?'(\w+)'": r"`\1` is used before it has a value. Set it first, inside the "
    r"function: one that is set outside does not count. If `\1` is also the name of a function, "
    "call your variable something else.",
    r"NameError: name '(?:true|false|none)'": "`True`, `False` and `None` begin with a capital.",
    r"NameError: name '(\w+)'": r"Python does not know the name `\1`. Check its spelling, and run "
    "the cells above this one. Text needs quotes, and what an object holds needs `self.` in front.",
    r"\(\) takes no arguments": "The class has no `__init__`, with two underscores on each side.",
    r"\w+\.(\w+)\(\) takes \d+ positional": r"A method is given its object too, so the first "
    r"parameter of `\1` must be `self`. Count the others as well.",
    r"'[A-Z][a-z]+' object has no attribute '(\w+)'": r"The object has no `\1`. In a class of your "
    r"own, `self.\1 = ...` stores one.",
    r"IndexError": "A position lies past the end. Positions run from 0 to `len(...) - 1`, and an "
    "empty list or string has none.",
    r"KeyError: (.{1,40})$": r"The dictionary has no key `\1`. Print it to see which keys it has.",
    r"'NoneType'|NoneType object": "A value here is `None`. It may come from a function that "
    "found nothing or has no `return`, or from `x = x.append(...)`.",
    r"'str' object has no attribute 'append'": "Only a list has `append`. A string grows by `+`.",
    r"'(str|tuple)' object does not support item assignment": r"A `\1` can't be changed. Build a "
    "new one, or work on a list and convert it at the end.",
    r"'int' object is not iterable": "A number stands where a collection is needed. To count, "
    "loop over `range(n)`. A list of one number is `[n]`, and a set of one is `{n}`.",
    r"indices must be integers.*not '?(\w+)": r"A position must be a whole number, and this is a "
    r"`\1`. `for x in things` gives the things themselves, and `//` divides to a whole number.",
    r"unsupported operand type.* for (-|/|//|%|\*\*).*: '(\w+)' and '(\w+)'": r"`\1` works on two "
    r"numbers. Here its two sides have the types `\2` and `\3`.",
    r"'float' object cannot be interpreted as an integer": "A whole number is needed here, as in "
    "`range`, and this is a float. `/` always gives a float, and `//` a whole number.",
    r"object cannot be interpreted as an integer": "A whole number is needed here. `range` wants "
    "to know how many, as in `range(len(things))`.",
    r"'([<>]=?)' not supported between instances of '(\w+)' and '(\w+)'": r"`\1` compares two "
    r"things of one kind. Here its two sides have the types `\2` and `\3`.",
    r"(\w+)\(\) missing \d+ required .*?: (.*)": r"This call gives `\1` too few values. It has "
    r"none for \2.",
    r"(\w+)\(\) takes .*but \d+ (was|were) given": r"This call gives `\1` more values than it "
    "has parameters.",
    r"(max|min)\(\) .*empty": r"`\1` was given nothing to choose from. What should happen then?",
    r"can only concatenate|unsupported operand type.* for \+": "`+` needs two things of one kind: "
    "numbers, strings, lists or tuples. `[x]` is a list of one item, and `str(n)` is text.",
    r"expected str instance": "`join` takes only strings. `str(n)` turns a number into one.",
    r"object is not callable": "Something that is not a function is called. Does a variable have "
    "a function's name, or should these brackets be square?",
    r"(function|method)' object is not subscript": "A function is called with round brackets.",
    r"^StopIteration": "`next` was asked for an item, but the generator has none left.",
    r"unhashable type: 'list'": "A list can't be a key or go into a set, but `tuple(...)` can.",
    r"truth value of an array": "An `if` needs one answer, but an array gives one for each item.",
    r"values to unpack": "There are not as many names on the left as values on the right.",
}
_NAME = rf"\b(?!(?:{'|'.join(keyword.kwlist)})\b)\w+"
_OPENS = r"(?:if|elif|else|for|while|def)\b"
_BY_MESSAGE = {
    r"invalid character '[‘’“”]'": "These are curly quotes. Delete them, and type straight ones.",
    r"invalid character '[■□]'": "A square is text: quote it, or write `FILLED` or `EMPTY`.",
    r"invalid .*character": "Python does not know this character. Delete it, and type it again.",
    r"expected an indented": "After a line that ends with a colon, the next must be indented more.",
    r"unexpected indent": "This line is indented further than the one above, which opens no block.",
    r"unindent does|use of tabs": "This line does not line up with any block above it.",
    r"'(.)' was never closed": r"The `\1` that is marked has no partner.",
    r"(?:unmatched|closing parenthesis) '(.)'": r"This `\1` closes no bracket of its kind.",
    r"unterminated .*string": "A string is opened here, and no quote of the same kind closes it.",
    r"'(\w+)' (outside|not properly in) (\w+)": r"This `\1` is in no \3. Is it indented enough?",
    r"Missing parentheses in call": "`print` is a function: what it prints goes in round brackets.",
    r"invalid \w+ literal": "A name can't begin with a digit, and a product needs its `*`.",
    r"expected 'else' after": "An `if` inside a line needs its `else`: `a if test else b`.",
    r"expected 'except'": "A `try` needs an `except`, lined up with it, before this line.",
}
_BY_LINE = {  # the line with its strings emptied, § where Python stopped, and then its message
    r"^else §?if\b": "Python writes `else if` as one word, `elif`.",
    r"^§(else|elif)\b": r"This `\1` belongs to no `if`. It must line up with an `if` that has no "
    "`else` yet, and every line between the two must be indented further.",
    r"^else §.*:$": "`else` takes no test. For another test, write `elif`.",
    r"^(if|elif|while) ?§:": r"`\1` needs a test before its colon.",
    r"[\w\]](\+§?\+|-§?-) *§?($|[;)])": "Python has no `++` or `--`. Write `n += 1` or `n -= 1`.",
    r"([-+*=<>!]) +§?=(?!=)": r"`\1=` is one sign, and is written without a space.",
    r"=§?[<>!]|=§=|<§?>|not §==": "The comparisons are `==`, `!=`, `<`, `>`, `<=` and `>=`.",
    r"\bis §in\b|\bin §not\b": "These tests are written `in` and `not in`.",
    r"&§&|\|§\||§!(?!=)": "Python writes `&&`, `||` and `!` as words: `and`, `or` and `not`.",
    r"^(int|float|str|string|bool|list|var|let) §\w+ *=": r"A variable needs no `\1` before it.",
    r"\b(and|or) +§([<>]|[=!]=)": r"After `\1`, a comparison needs its left side again.",
    r"^(if|elif|while)\b( §?\(|[^(\n]|\([^()]*\))*?(?<![=!<>:§])§?=(?!=)": "One `=` gives a "
    "variable a value. To ask if two things are equal, write `==`.",
    rf"^§?(?!{_NAME})(\w+) *§?=[^=]": r"`\1` is one of Python's own words. It is no variable.",
    r"^return\b[^(]*§[-+*]?=": "`return` takes a value. It can't also set a variable.",
    r"^[^(\n]*\(([^()]|\([^()]*\))*§:$": "A `(` is still open at the colon. Count the brackets.",
    r"^for\b(?!.*\bin\b).*:$": "A `for` is written `for item in things:`.",
    r"^def\b(?!.*\)(§;?$|:.*§))": "A function begins `def name(first, second):`, with names only.",
    rf"^(?!{_OPENS})(return\b|\w+ *[=(.]).*§:$": "Only a line that opens a block ends in a colon.",
    r"([-+*/%=<>.]|\b(?:and|or|in)) *§[:)\]]?$": r"Something is missing after `\1`.",
    rf"^{_OPENS}[^:\n]*§;?$|§;?\nexpected ':'": "A line that opens a block ends with a colon.",
    rf"({_NAME}|[\])\"]) *§({_NAME}|\")|forgot a comma": "Two things stand side by side. Is an "
    "operator or a comma missing, or is there a space in a name?",
    r"\n.*(cannot assign|contain assignment|augmented|instead of '=')": "Only a variable or an "
    "item can be given a value, as on the left of `=`. To ask if two things are equal, write `==`.",
}


def meaning(error: str, meanings: dict[str, str] = _MEANINGS) -> str:
    """What an error message most likely means, or '' if we have nothing to add."""
    for pattern, words in meanings.items():
        if found := re.search(pattern, error, re.MULTILINE):
            return found.expand(words)
    return ""


def syntax_meaning(error: SyntaxError) -> str:
    """What the error most likely means, or '' if we have nothing to add."""
    text, column = (error.text or "").rstrip("\n"), (error.offset or 1) - 1
    marked = f"{text[:column]}§{text[column:]}"
    line = re.sub(r"""'[^']*'|"[^"]*\"""", '""', marked).partition("#")[0].strip()
    found = meaning(error.msg, _BY_MESSAGE) or _misspelt(line.replace("§", ""))
    return found or meaning(f"{line}\n{error.msg}", _BY_LINE)


def _misspelt(line: str) -> str:
    """A word that is nearly one of Python's, where the line can be read only with the real one."""
    for word in re.findall(_NAME, line) if not _can_be_read(line) else []:
        for meant in difflib.get_close_matches(word.lower(), keyword.kwlist, cutoff=0.65):
            if _can_be_read(re.sub(rf"\b{word}\b", meant, line, count=1)):
                return f"Python does not know `{word}`. Do you mean `{meant}`?"
    return ""


def _can_be_read(line: str) -> bool:
    try:
        return bool(ast.parse(f"if 1: pass\n{line}" + " pass" * line.endswith(":")))
    except SyntaxError:
        return False


def explain_syntax_errors() -> None:
    """In a notebook, from now on. Anywhere else this does nothing."""
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        shell.events.register("post_run_cell", _after_a_cell)


def _after_a_cell(result: Any) -> None:
    error = result and result.error_before_exec
    if isinstance(error, SyntaxError) and (words := syntax_meaning(error)):
        markup.show(markup.card("In plain words", markup.ORANGE, [markup.paragraph(words)]))
