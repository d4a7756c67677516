"""Undo and redo, for any kind of state that is never changed in place."""

from collections import deque
from typing import Generic, TypeVar

State = TypeVar("State")
MAX_STEPS = 1000


class History(Generic[State]):
    def __init__(self, state: State) -> None:
        self.past: deque[State] = deque(maxlen=MAX_STEPS)
        self.now = state
        self.future: list[State] = []

    def record(self, state: State) -> None:
        if state != self.now:
            self.past.append(self.now)
            self.now, self.future = state, []

    def undo(self) -> State:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()
        return self.now

    def redo(self) -> State:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()
        return self.now
