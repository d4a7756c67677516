"""The stepper that `debug` shows. It gets all its steps at once, so it needs no kernel after that.

Its other half is static/stepper.js.
"""

from importlib.resources import files
from typing import Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from traitlets import Dict

from course_lib.nonogram.puzzle import EMPTY, FILLED, UNKNOWN
from course_lib.nonogram.svg import INK, SHADE
from course_lib.running.steps import Recording, Step, Variable, View
from course_lib.widgets.scripts import script

STILL_STEPS = 12


class Stepper(AnyWidget):
    _esm = script("stepper.js")
    _css = (files("course_lib.widgets") / "static/stepper.css").read_text("utf-8")
    data = Dict().tag(sync=True)


def show_steps(title: str, call: str, recording: Recording, results: list[Variable]) -> None:
    """Display the stepper, with a table for where it can't run. Outside a notebook, print that."""
    table = _table(title, call, recording, results)
    if not get_ipython():
        print(table)
        return
    colours = {FILLED: INK, EMPTY: "#fff", UNKNOWN: SHADE}
    data = {"title": title, "call": call, "results": [result._asdict() for result in results]}
    stepper = Stepper(data=data | {"colours": colours} | _packed(recording))
    live = {"version_major": 2, "version_minor": 0, "model_id": stepper.model_id}
    display({"text/plain": table, "application/vnd.jupyter.widget-view+json": live}, raw=True)


def _packed(recording: Recording) -> dict[str, Any]:
    """Few variables change in a step, so each is sent once, and a view holds their numbers."""
    numbers: dict[Variable, int] = {}

    def pack(view: View) -> dict[str, Any]:
        listed = [numbers.setdefault(variable, len(numbers)) for variable in view.variables]
        return view._asdict() | {"variables": listed}

    steps = [
        step._asdict()
        | {"stack": [*map(pack, step.stack)], "paused": [*map(pack, step.paused)]}
        | {"value": step.value and step.value._asdict()}
        for step in recording.steps
    ]
    return {"cells": recording.cells, "steps": steps, "variables": [v._asdict() for v in numbers]}


def _table(title: str, call: str, recording: Recording, results: list[Variable]) -> str:
    rows = [("Line", "Code", "What it did"), *_first_steps(recording)]
    width = max(len(code) for _, code, _ in rows)
    table = [f"{line:>4}  {code:{width}}  {effect}".rstrip() for line, code, effect in rows]
    ends = [" ".join(filter(None, [f"{r.name}:", r.text, r.note])) for r in results]
    if len(recording.steps) > STILL_STEPS:
        ends.insert(0, "Run this cell in a notebook to go through all the steps.")
    return "\n".join([f"{title}: {call}", *table, *ends])


def _first_steps(recording: Recording) -> list[tuple[str, str, str]]:
    rows = []
    for number, step in enumerate(recording.steps[:STILL_STEPS]):
        view = step.stack[-1]
        code = "".join(recording.cells[view.cell][view.line - 1 : view.line])
        if step.value:
            code, effect = "", f"{step.event}s {step.value.text}"
        elif step.event == "call":
            effect = f"{view.call} begins"
        else:
            effect = _effect(view, recording.steps[number + 1 :])
        rows.append((str(view.line), code, effect))
    return rows


def _effect(view: View, later: list[Step]) -> str:
    """The variables that are different when this call is next seen."""
    after = next((s.stack[-1] for s in later if s.stack[-1].number == view.number), view)
    before = {(variable.name, variable.text) for variable in view.variables}
    changed = [v for v in after.variables if (v.name, v.text) not in before]
    return ", ".join(f"{variable.name} = {variable.text}" for variable in changed)
