"""How many small faults in the reference solutions do the exercises' checks catch?

    python benchmarks/mutants.py [LESSON NUMBER ...]

A mutant has one comparison, operator or number changed, or one statement dropped. One that
passes its check is tried on the cases of 30 more seeds. If it fails there, it is a fault that the
check missed. If not, it is listed as showing no change, for a person to read.
"""

import ast
import copy
import sys
from collections import Counter
from collections.abc import Iterator

from course_lib.checking.judge import judge
from course_lib.checking.observe import observe
from course_lib.exercises import lessons
from course_lib.exercises.exercise import Exercise, Function
from course_lib.exercises.source import plain_source

SWAPS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}


def variations(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(left, ops, others):
            for n, op in enumerate(ops):
                for swap in SWAPS.get(type(op), []):
                    yield ast.Compare(left, [*ops[:n], swap(), *ops[n + 1 :]], others)
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            for swap in SWAPS.get(type(op), []):
                changed = copy.copy(node)
                changed.op = swap()
                yield changed
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, ast.stmt) and not is_docstring and not isinstance(node, ast.FunctionDef):
        yield ast.Pass()


def mutants(exercise: Exercise) -> Iterator[tuple[str, Function]]:
    tree = ast.parse(plain_source(exercise.function))
    for node in ast.walk(tree):
        for changed in variations(node):
            mutated = copy.deepcopy(tree, {id(node): changed})  # the memo makes the swap
            names = exercise.function.__globals__ | {"__name__": "mutant"}
            exec(ast.unparse(mutated), names)
            before, after = (ast.unparse(n).splitlines()[0] for n in (node, changed))
            yield f"line {node.lineno}: {before}  ->  {after}", names[exercise.name]


def passes(exercise: Exercise, mutant: Function, seed: int) -> bool:
    return judge(exercise, observe(exercise, mutant, seed), seed).passed


def main() -> None:
    tally: Counter[str] = Counter()
    wanted = tuple(sys.argv[1:] or [""])
    for lesson in (lesson for lesson in lessons() if lesson.name.startswith(wanted)):
        for exercise in lesson.exercises:
            for change, mutant in mutants(exercise):
                fate = "rejected"
                if passes(exercise, mutant, 0):
                    same = all(passes(exercise, mutant, seed) for seed in range(1, 31))
                    fate = "no change seen" if same else "MISSED"
                    print(f"{fate}: {exercise.name}, {change}", flush=True)
                tally[fate] += 1
    share = tally["rejected"] / (tally["rejected"] + tally["MISSED"])
    print(f"{tally.total()} mutants: {dict(tally)}. {share:.1%} of those that differ are rejected.")


if __name__ == "__main__":
    main()
