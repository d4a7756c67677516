"""The time limit that all the solvers share."""

from math import inf
from time import monotonic


class Deadline:
    """The moment to give up. Every loop that can run long checks it."""

    def __init__(self, timeout: float | None = None) -> None:
        self.timeout = inf if timeout is None else timeout
        self.end = monotonic() + self.timeout

    def left(self) -> float:
        return max(self.end - monotonic(), 0)

    def check(self) -> None:
        if monotonic() >= self.end:
            raise TimeoutError(f"The search was not finished within {self.timeout:g} seconds.")
