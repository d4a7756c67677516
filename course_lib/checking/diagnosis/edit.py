"""An edit is one small change to a syntax tree, such as `<` for `<=` or a statement moved.

Its *cost* says how unusual a slip it would undo. The cheapest edits are tried first.
"""

import ast
import copy
from typing import Any, NamedTuple

# For each kind of slip: what the card says, and the question that the first hint asks.
SLIPS = {
    "comparison": (
        "A test here does not ask quite what you mean.",
        "Say in words when the test should be true. When is it true now?",
    ),
    "operator": (
        "The calculation here is not the one that you need.",
        "Work this line out on paper for the failing call. Does Python get the same?",
    ),
    "off by one": (
        "A number or a bound here is off by one.",
        "Work out by hand which numbers the failing call needs here. Which does it get?",
    ),
    "wrong value": (
        "A value that is written out here is not the right one.",
        "What should this value be for the smallest input that you can think of?",
    ),
    "wrong variable": (
        "A name here stands where another one is needed.",
        "Say what each name on this line holds at that moment. Is each the thing that you mean?",
    ),
    "missing test": (
        "This statement also runs at times when it should not.",
        "Should it run every time that the code gets here? When should it not?",
    ),
    "quotes": (
        "What stands in quotes is only text, whatever it spells.",
        "Do you mean these very letters, or the value that has this name?",
    ),
    "wrong type": (
        "A value here is not in the form that is needed.",
        "For each value on this line, is it a number, a string, one item or a whole collection?",
    ),
    "wrong call": (
        "A call here is not quite right.",
        "What does the function that you call expect, and what does it give back?",
    ),
    "missing call": (
        "A method is named here, but it is not called.",
        "What makes Python run a function, and not just mention it?",
    ),
    "lost result": (
        "What this line works out does not end up where it is needed.",
        "Where does this line's value go? Which variable or caller should get it?",
    ),
    "control flow": (
        "After this line, the code does not go on in the way that you need.",
        "Which line runs next? Which one should?",
    ),
    "misplaced statement": (
        "This statement is fine in itself, but it runs at the wrong moment.",
        "How often should this statement run, and after what? How often does it run now?",
    ),
    "needless code": (
        "Something here does harm, and is not needed.",
        "What is each part of this for? Would the rest of your code manage without it?",
    ),
    "missing step": (
        "A step is missing {side} this statement.",
        "Do the failing call on paper. What do you do at this point that your code does not?",
    ),
    "shared state": (
        "A variable that lives outside the function keeps what earlier calls left in it.",
        "When is this variable made? What does it hold when the second call begins?",
    ),
    "changed argument": (
        "This line changes what the caller gave you.",
        "Whose list is this? How could you get one of your own to work on?",
    ),
    "wrong expression": (
        "This line has the right job, but does not do it correctly.",
        "Say in words what this line should give for the failing call. What does it give?",
    ),
}


class Gap(NamedTuple):
    """Where a statement could be put: in a block, before the statement with this index."""

    owner: Any  # the function, loop or `if` that has the block
    block: str  # 'body' or 'orelse'
    before: int

    @property
    def splits_an_elif(self) -> bool:
        first = getattr(self.owner, self.block)[0]
        return isinstance(first, ast.If) and first.col_offset == self.owner.col_offset

    @property
    def neighbour(self) -> tuple[str, ast.stmt]:
        """Such as ('before', the next statement)."""
        statements = getattr(self.owner, self.block)
        if self.before < len(statements):
            return "before", statements[self.before]
        return "after", statements[-1]


class Edit(NamedTuple):
    cost: float
    slip: str  # a key of SLIPS
    old: Any  # the expression or statement that goes, if any
    new: str  # the source of what comes in its place, or into the gap
    gap: Gap | None = None

    @property
    def place(self) -> int:
        return int((self.gap.neighbour[1] if self.gap and not self.old else self.old).lineno)

    def applied(self, parents: dict[ast.AST, ast.AST]) -> Any:
        """A new tree with this edit made. It shares all that is unchanged with the old one."""
        touched = set()
        for node in parents.get(self.old), self.gap and self.gap.owner:
            while node:
                touched.add(root := node)
                node = parents.get(node)
        parsed: Any = ast.increment_lineno(ast.parse(self.new), self.place - 1).body
        new = [parsed[0].value] if isinstance(self.old, ast.expr) else parsed

        def rebuilt(node: Any) -> list[Any]:
            if node is self.old and node is not None:
                return [] if self.gap else new
            if not isinstance(node, ast.AST) or node not in touched:
                return [node]
            twin = copy.copy(node)
            for field, value in ast.iter_fields(node):
                if not isinstance(value, list):
                    setattr(twin, field, rebuilt(value)[0])
                    continue
                groups = [rebuilt(item) for item in value]
                if self.gap and self.gap[:2] == (node, field):
                    groups.insert(self.gap.before, new)
                items = [item for group in groups for item in group]
                if field == "body" and not items:
                    items = [ast.copy_location(ast.Pass(), node)]
                setattr(twin, field, items)
            return [twin]

        return rebuilt(root)[0]
