"""Write down a value as it is now, without running any of its code.

`repr` would run a learner's `__repr__`, and a loop would use up their generator. So a collection
is read through the methods of the built-in type that it comes from.
"""

import sys
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from types import BuiltinFunctionType, FunctionType, GeneratorType, NoneType
from typing import Any

WIDTH = 200  # characters, roughly, in the text of one value
MAX_SIDE = 40  # of a table of characters
_BRACKETS: dict[Any, str] = {
    list: "[{}]",
    tuple: "({})",
    set: "{{{}}}",
    frozenset: "frozenset({{{}}})",
    deque: "deque([{}])",
}


def written(value: Any, room: int = WIDTH) -> str:
    """Like `repr`, but what does not fit in the room is left out."""
    kind, numpy = type(value), sys.modules.get("numpy")
    if kind is str:
        return repr(value[:WIDTH]) + "…" * (len(value) > WIDTH)
    if kind is int and value.bit_length() > 3 * WIDTH:
        return "<a huge number>"
    if kind in (NoneType, bool, int, float, complex, range, Fraction):
        return repr(value)
    if kind in (FunctionType, BuiltinFunctionType, GeneratorType):
        return f"<{'generator' if kind is GeneratorType else 'function'} {value.__name__}>"
    if numpy and kind is numpy.ndarray:
        corner = value[(..., *[slice(MAX_SIDE)] * value.ndim)]
        return f"np.array({written(corner.tolist(), room)})"
    if numpy and issubclass(kind, numpy.number | numpy.bool_ | numpy.str_):
        return written(numpy.generic.item(value), room)
    if issubclass(kind, dict):
        return "{" + _listed(dict.items(value), room, pairs=True) + "}"
    for base, brackets in _BRACKETS.items():
        if issubclass(kind, base):
            items = list(islice(base.__iter__(value), WIDTH))
            if base in (set, frozenset):  # in the same order on every run
                if not items:
                    return f"{base.__name__}()"
                items.sort(key=lambda item: (len(text := written(item, 20)), text))
            return brackets.format(_listed(items, room) + "," * (base is tuple and len(items) == 1))
    if callable(value):  # such as a function with @cache
        return "<function>"
    with suppress(AttributeError):
        if type(fields := object.__getattribute__(value, "__dict__")) is dict and fields:
            return f"<{kind.__name__} {written(fields, room - 20)}>"
    return f"<{kind.__name__} object>"


def _listed(items: Iterable[Any], room: int, pairs: bool = False) -> str:
    texts: list[str] = []
    for item in items:
        if room <= 0:
            return ", ".join([*texts, "…"])
        parts = item if pairs else [item]
        texts.append(": ".join(written(part, room - 10) for part in parts))
        room -= len(texts[-1]) + 2
    return ", ".join(texts)


def as_rows(value: Any) -> tuple[str, ...]:
    """The rows of a small table of characters, however it is held. Anything else has none."""
    if row := _as_row(value):
        return (row,)
    if type(value) in (list, tuple) and len(value) <= MAX_SIDE:
        rows = tuple(map(_as_row, value))
        return rows if all(rows) else ()
    return ()


def _as_row(value: Any) -> str:
    if type(value) not in (str, list, tuple) or len(value) > MAX_SIDE:
        return ""
    return "".join(value) if all(type(cell) is str and len(cell) == 1 for cell in value) else ""
