"""A reference solution's source, as a learner would write it."""

import ast
import inspect
import re
import textwrap

from course_lib.running.functions import Function


def plain_source(function: Function) -> str:
    """The source without type annotations, so that it runs when pasted into its lesson."""
    source = textwrap.dedent(inspect.getsource(function))
    data = source.encode()  # the parser counts columns in bytes
    line_starts = [0, *(n + 1 for n, byte in enumerate(data) if byte == ord("\n"))]
    nodes = ast.walk(ast.parse(source))
    notes = [getattr(node, field, None) for node in nodes for field in ("annotation", "returns")]
    for note in sorted(filter(None, notes), key=lambda n: (n.lineno, n.col_offset), reverse=True):
        start = line_starts[note.lineno - 1] + note.col_offset
        end = line_starts[note.end_lineno - 1] + note.end_col_offset
        before = data[:start].rstrip().removesuffix(b":").removesuffix(b" ->")
        data = before + data[end:]
    return _tidy_signatures(data.decode()).rstrip()


def _tidy_signatures(source: str) -> str:
    """Without annotations a signature fits on one line, and has no spaces around `=`."""

    def tidy(found: re.Match[str]) -> str:
        return f"{found[1]}({' '.join(found[2].split()).rstrip(',').replace(' = ', '=')}):"

    return re.sub(r"(def \w+)\((.*?)\):", tidy, source, flags=re.DOTALL)
