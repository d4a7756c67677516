"""What a copy of the learner's code may use. Whatever is not listed here is out of its reach."""

import re
import sys
from collections import Counter, deque
from fractions import Fraction
from types import FunctionType, ModuleType, NoneType
from typing import Any

MODULES = {
    "bisect": "bisect bisect_left bisect_right insort",
    "builtins": """abs all any bin bool callable chr dict divmod enumerate filter float format
        frozenset int isinstance iter len list map max min next ord pow range repr reversed round
        set slice sorted str sum tuple type zip AssertionError Exception IndexError KeyError
        RuntimeError StopIteration TypeError ValueError ZeroDivisionError""",
    "collections": "Counter OrderedDict defaultdict deque",
    "copy": "copy deepcopy",
    "course_lib.nonogram": "EMPTY FILLED UNKNOWN",
    "flask": "Flask request route post add_url_rule args form method",
    "fractions": "Fraction",
    "functools": "cache lru_cache partial reduce wraps cache_clear",
    "heapq": "heapify heappop heappush nlargest nsmallest",
    "html": "escape",
    "itertools": """accumulate chain combinations count from_iterable groupby islice pairwise
        permutations product repeat takewhile zip_longest""",
    "markupsafe": "escape",
    "math": "ceil comb factorial floor gcd inf isclose isqrt log log10 perm pi sqrt",
    "numpy": """T abs all any arange array asarray astype dot flatten float32 float64 full max mean
        median min ndim ones ravel reshape round shape size sum tolist transpose uint8 unique where
        zeros""",
    "operator": "add itemgetter sub truediv",
    "re": "compile findall finditer fullmatch match search split sub",
    "statistics": "mean median",
    "string": "ascii_letters ascii_lowercase ascii_uppercase digits",
}
NAMES = {module: names.split() for module, names in MODULES.items()}
# One call of these can take hours or all the memory, so they are given only small values.
COSTLY = {"center", "ljust", "replace", "rjust", "zfill", "pow", "round", "product"}
COSTLY |= {"comb", "factorial", "perm", "arange", "array", "full", "ones", "zeros"}
_ATOMS = (NoneType, bool, int, float, str, range, Fraction, re.Pattern)
_COLLECTIONS = (list, tuple, set, frozenset, deque, dict, Counter)
ATTRIBUTES = {name for names in NAMES.values() for name in names} | {
    name for kind in (*_ATOMS, *_COLLECTIONS, re.Match) for name in dir(kind) if name[0] != "_"
}


def is_tool(name: str, value: Any) -> bool:
    """Is it a listed module, a listed function under its own name, or an answer of the course's?"""
    if type(value) is ModuleType:
        return value.__name__ in NAMES
    if type(value) is FunctionType and value.__module__.startswith("course_lib.solutions."):
        return True
    homes = [sys.modules.get(module) for module, names in NAMES.items() if name in names]
    return any(value is getattr(home, name, None) for home in homes)


def is_data(value: Any) -> bool:
    """Is it made of numbers, text and ordinary collections, which bring no code with them?"""
    if type(value) in _COLLECTIONS:
        return all(map(is_data, value.items() if isinstance(value, dict) else value))
    is_array = type(value).__module__ == "numpy" and not callable(value) and value.dtype != object
    return is_array or type(value) in _ATOMS
