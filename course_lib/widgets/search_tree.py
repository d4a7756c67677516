"""A moment in a cryptarithm's search: the path to one node, and the branches tried beside it.

Step 0 is before the search starts, and step n has just tried the trace's nth node.
"""

from collections.abc import Iterator

from markupsafe import Markup

from course_lib.cryptarithm.solver import Trace
from course_lib.widgets.board_tiles import Digits, spoken

ACROSS, DOWN = 38, 46  # pixels from one digit to the next, and from one letter to the next
STATUS_WORDS = {
    "open": ("may work, so the search goes deeper.", ""),
    "pruned": ("can't work, so this whole branch is pruned.", "bad"),
    "solved": ("completes a solution!", "good"),
}
TREE = Markup(
    '<svg class="pb-tree" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
    'role="img" aria-label="The search tree after {step} tries">'
    '{shapes}<circle cx="{middle}" cy="6" r="4" class="root"/></svg>'
)
LETTER = Markup('<text x="14" y="{}" class="letter">{}</text>')
BRANCH = Markup(
    '<path class="{style}" d="M{start[0]} {start[1]}L{x} {top}"/>'
    '<g class="{style}" transform="translate({x} {y})"><circle r="12"/><text y="5">{digit}</text>'
    '<path d="M-8 8L8-8"/></g>'
)


def ancestry(trace: Trace, index: int | None) -> list[int]:
    """The nodes from the top of the tree down to this one."""
    path = []
    while index is not None and index >= 0:
        path.append(index)
        index = trace.nodes[index].parent
    return path[::-1]


def digits_at(trace: Trace, step: int) -> Digits:
    return {trace.nodes[i].letter: trace.nodes[i].digit for i in ancestry(trace, step - 1)}


def caption(trace: Trace, step: int) -> tuple[str, str]:
    if not step:
        cut = f" The first {len(trace.nodes):,} are shown." * (trace.count > len(trace.nodes))
        return f"The solver tries {trace.count:,} digits in all. Press Play to watch.{cut}", ""
    node = trace.nodes[step - 1]
    words, tone = STATUS_WORDS[node.status]
    return f"Try {step:,} of {trace.count:,}: {spoken(node.letter)} = {node.digit} {words}", tone


def picture(trace: Trace, step: int) -> Markup:
    """A row for each letter. A branch that is finished with is one circle."""
    names = (LETTER.format(DOWN * n + 5, letter) for n, letter in enumerate(trace.order, 1))
    shapes = Markup().join([*branches(trace, step), *names])
    width, height = 11 * ACROSS + 10, DOWN * len(trace.order) + 30
    return TREE.format(width=width, height=height, step=step, shapes=shapes, middle=x_of(4.5))


def x_of(digit: float) -> float:
    return ACROSS * (digit + 1.4)


def branches(trace: Trace, step: int) -> Iterator[Markup]:
    """The edge and the circle of each node tried so far whose parent is on the current path."""
    nodes, path = trace.nodes[:step], ancestry(trace, step - 1)
    fruitful = {
        i for n, node in enumerate(nodes) if node.status == "solved" for i in ancestry(trace, n)
    }
    for index, node in enumerate(nodes):
        if node.parent is None or node.parent in path:
            x, y = x_of(node.digit), DOWN * len(ancestry(trace, index))
            start = (x_of(4.5), 6)
            if node.parent is not None:
                start = (x_of(nodes[node.parent].digit), y - DOWN + 12)
            style = f"{'solved' if index in fruitful else node.status}{' path' * (index in path)}"
            yield BRANCH.format(style=style, start=start, x=x, y=y, top=y - 12, digit=node.digit)
