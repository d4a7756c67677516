"""Say in words how what a call did differs from what it should have done."""

import math
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from course_lib.running.calls import Outcome
from course_lib.running.values import ObjectArray, Other, Yielded, brief, decode, show

TROUBLE = {  # the words for each kind of outcome that is no result
    "raised": "Your function stopped with an error.",
    "changed": "Your function changed its argument. Leave that as it was, and build a new value.",
    "timeout": "Your function ran for too long, so it was stopped. "
    "Look for an endless loop, or for a search that tries far more than it needs to.",
    "memory": "Your function took more and more memory, so it was stopped. "
    "Does a loop keep adding to a list or a string?",
    "input": "Your function calls `input`. All that it needs arrives in its parameters.",
    "recursion": "The calls go deeper and deeper, until Python gives up (RecursionError). "
    "Is there a base case, and does every call get closer to it?",
    "too big": "Your result is far too big, never ends, or contains itself.",
    "interrupted": "Your function was interrupted before it finished.",
}
_KINDS: dict[type, str] = {
    type(None): "None",
    bool: "True or False",
    int: "a whole number",
    float: "a float",
    Fraction: "a Fraction",
    str: "a string",
    list: "a list",
    tuple: "a tuple",
    set: "a set",
    dict: "a dictionary",
    Yielded: "a generator or iterator",
    ObjectArray: "an array whose dtype is `object` or text",
}
_ALSO_ACCEPTED: dict[type, tuple[type, ...]] = {
    list: (tuple, ObjectArray),
    tuple: (list, ObjectArray),
    Yielded: (list, tuple, ObjectArray),
    int: (Fraction,),
    Fraction: (int,),
    float: (int, Fraction),
}


def fault(got: Outcome, right: Outcome) -> str | None:
    """What is wrong with the outcome `got`, or None if it will do for the outcome `right`."""
    if got.kind not in ("returned", "raised"):
        return TROUBLE[got.kind]
    if right.kind == "raised":
        error = right.value[0]
        is_raised = got.kind == "raised" and error in got.value
        return None if is_raised else f"Your function should raise `{error}` here."
    if got.kind == "raised":
        return TROUBLE["raised"]
    return difference(decode(got.value), decode(right.value))


def kind_of(value: Any) -> str:
    if isinstance(value, Other):
        return f"an object of type {value.name}"
    return _KINDS.get(type(value), "a numpy array of numbers")


def wrong_type(got: Any, expected: Any, place: str = "The result") -> str | None:
    if type(got) is type(expected) or type(got) in _ALSO_ACCEPTED.get(type(expected), ()):
        return None
    actual = f"`{got}`" if isinstance(got, bool) else kind_of(got)
    return f"{place} should be {kind_of(expected)}, but yours is {actual}."


def difference(got: Any, expected: Any, path: str = "") -> str | None:
    """The first difference, or None. A tuple does for a list, but True is not 1, nor is 1.0."""
    place = f"`result{path}`" if path else "The result"
    if mismatch := wrong_type(got, expected, place):
        return mismatch
    if hasattr(expected, "shape"):
        if got.shape != expected.shape:
            return f"{place} should have the shape {expected.shape}, but yours has {got.shape}."
        return difference(got.tolist(), expected.tolist(), path)
    if isinstance(expected, dict):
        return _dict_difference(got, expected, path, place)
    if isinstance(expected, list | tuple):
        if len(got) != len(expected):
            return f"{place} should have {_items(len(expected))}, but yours has {len(got)}."
        faults = (difference(g, e, f"{path}[{n}]") for n, (g, e) in enumerate(zip(got, expected)))
        return next(filter(None, faults), None)
    if isinstance(expected, set):
        return membership_difference(list(got), list(expected))
    if isinstance(expected, float) and abs(got) < 1e300:
        got = expected if math.isclose(got, expected, rel_tol=1e-6, abs_tol=1e-6) else got
    if got == expected:
        return None
    if isinstance(expected, str) and "\n" in expected:
        return _text_difference(got, expected)
    return f"{place} should be `{brief(expected)}`, but yours is `{brief(got)}`."


def membership_difference(got: Any, expected: Any) -> str | None:
    """The difference between two collections whose order does not matter."""
    have, want = ([_canonical(item) for item in items] for items in (got, expected))
    if missing := set(want) - set(have):
        return f"`{brief(expected[want.index(min(missing))])}` is missing from your result."
    if extra := set(have) - set(want):
        return f"`{brief(got[have.index(min(extra))])}` should not be in your result."
    if sorted(have) != sorted(want):
        return f"The result should have {_items(len(want))}; yours has {len(have)}. Any repeats?"
    return None


def stray_type(got: Any, expected: Any) -> str | None:
    """Where many results are right, they are still made of the same kinds of thing."""
    allowed = _leaves(expected)
    if allowed & {_KINDS[float], _KINDS[Fraction]}:
        allowed |= {_KINDS[int], _KINDS[Fraction]}
    stray = _leaves(got) - allowed
    if stray and allowed:
        return f"Your result holds {min(stray)}, which does not belong in it."
    return None


def _text_difference(got: str, expected: str) -> str:
    lines = enumerate(zip_longest(got.splitlines(True), expected.splitlines(True), fillvalue=""), 1)
    number, ours, right = next((n, g, e) for n, (g, e) in lines if g != e)
    have, want = (len(line.split("\t")) for line in (ours, right))
    if ours and right and have != want:
        return f"Line {number} should have {want} fields between its tabs, but yours has {have}."
    return f"Line {number} should be `{brief(right)}`, but yours is `{brief(ours)}`."


def _dict_difference(got: Any, expected: Any, path: str, place: str) -> str | None:
    if mismatch := membership_difference(list(got), list(expected)):
        return f"{place} has the wrong keys. {mismatch}"
    faults = (difference(got[key], expected[key], f"{path}[{key!r}]") for key in expected)
    return next(filter(None, faults), None)


def _canonical(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_canonical, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(sorted(map(_canonical, value.items())))}}}"
    return show(value)


def _leaves(value: Any) -> set[str]:
    if isinstance(value, list | tuple | set | dict):
        items = value.items() if isinstance(value, dict) else value
        return {kind for item in items for kind in _leaves(item)}
    return {kind_of(value)}


def _items(count: int) -> str:
    return "1 item" if count == 1 else f"{count} items"
