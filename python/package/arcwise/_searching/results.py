"""What a search gives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, overload

from .._errors import ModelError
from .._expressions import Condition, Expr, foreign
from .._numbers import integer, is_array

if TYPE_CHECKING:
    from .._builder import Builder


class Solution:
    """A value for every variable.

    `solution[x]` reads any expression, also one that is not in the model. An array, list, tuple or
    dictionary of them gives one of values.
    """

    def __init__(self, model: Builder, values: list[int], objectives: list[int]) -> None:
        self._model, self._values = model, values
        self.objectives = objectives
        """The value of each objective, the most important first."""

    @property
    def objective(self) -> int | None:
        """The value of the first objective, if there is one."""
        return self.objectives[0] if self.objectives else None

    @overload
    def __getitem__(self, item: Condition) -> bool: ...
    @overload
    def __getitem__(self, item: Expr) -> int: ...
    @overload
    def __getitem__(self, item: Any) -> Any: ...
    def __getitem__(self, item: Any) -> Any:
        if isinstance(item, Expr):
            if item._model is not self._model:
                raise foreign(item)
            if self._model._has_partial and not all(need._value(self._values) for need in item._needs()):
                raise ModelError(
                    f"{item!r:.60} is undefined in this solution: an index or a divisor is out of range"
                )
            value = item._value(self._values)
            return bool(value) if isinstance(item, Condition) else value
        if is_array(item):
            import numpy as np

            return np.array([self[own] for own in item.flat], dtype=None if item.size else int).reshape(
                item.shape
            )
        if isinstance(item, str):
            return self[self._model[item]]
        if isinstance(item, Mapping):
            return {key: self[own] for key, own in item.items()}
        if isinstance(item, Iterable):
            return (tuple if isinstance(item, tuple) else list)(self[own] for own in item)
        return integer(item)

    # Python would otherwise iterate by `solution[0]`, `solution[1]` and so on for ever.
    __iter__ = None

    def named(self) -> dict[str, int]:
        """The value of each variable that has a name."""
        values: dict[str, int] = self[self._model._named]
        return values

    def __repr__(self) -> str:
        shown = [(name, var) for (name, var), _ in zip(self._model._named.items(), range(13), strict=False)]
        words = [f"{name}={self[var]}" for name, var in shown[:12] if var._index < len(self._values)]
        return f"Solution({', '.join(words + ['...'] * (len(shown) > 12))})"


@dataclass(frozen=True)
class Statistics:
    """The effort of a search."""

    nodes: int
    failures: int
    guesses: int
    """The decisions that had an alternative. With none, inference alone did the work."""
    solutions: int
    propagations: int
    restarts: int
    peak_depth: int
    """The most decisions that were open at once."""
    checks: int
    """The tests of a constraint under `backtrack` and `forward-checking`, and else runs of propagators."""
    work: int
    """All the effort, in units of about one variable read, the same on every machine."""


class Update:
    """A better solution or a better bound. As a string, it is a line of the log."""

    def __init__(
        self, is_solution: bool, objective: int | None, bound: int, tactic: str, text: str, seconds: float
    ) -> None:
        self.is_solution, self.objective, self.bound = is_solution, objective, bound
        self.tactic, self.seconds, self._text = tactic, seconds, text

    def __str__(self) -> str:
        return f"{self.seconds:8.2f} s  {self._text}"


class Result:
    """How `solve` ended. It is true if there is a solution, and `result[x]` reads that."""

    def __init__(
        self,
        solution: Solution | None,
        stopped: str | None,
        bound: int | None,
        statistics: Statistics,
        seconds: float,
    ) -> None:
        self.solution = solution
        """The best solution that was found, if any."""
        self.stopped = stopped
        """What ended the search early: the option of a limit, `"callback"` or `"interrupted"`."""
        self.bound = bound
        """No solution has a better first objective than this."""
        self.statistics, self.seconds = statistics, seconds

    @property
    def status(self) -> Literal["optimal", "feasible", "impossible", "unknown"]:
        """Whether there is a solution, and whether that is proved the best. Without an objective, any is."""
        if self.solution is None:
            return "unknown" if self.stopped else "impossible"
        return "feasible" if self.stopped else "optimal"

    @property
    def objective(self) -> int | None:
        """The first objective of the solution, if there are both."""
        return None if self.solution is None else self.solution.objective

    @property
    def gap(self) -> float | None:
        """How far the objective is from the bound, as a part of its size, or of 1 if that is 0."""
        if self.objective is None or self.bound is None:
            return None
        return abs(self.objective - self.bound) / max(1, abs(self.objective))

    def __bool__(self) -> bool:
        return self.solution is not None

    @overload
    def __getitem__(self, item: Condition) -> bool: ...
    @overload
    def __getitem__(self, item: Expr) -> int: ...
    @overload
    def __getitem__(self, item: Any) -> Any: ...
    def __getitem__(self, item: Any) -> Any:
        if self.solution is None:
            cause = (
                f"the search reached its `{self.stopped}`"
                if self.stopped
                else "`model.diagnose()` may say why"
            )
            raise ModelError(f"there is no solution to read: {cause}")
        return self.solution[item]

    __iter__ = None

    def __repr__(self) -> str:
        facts = {"objective": self.objective, "bound": self.bound, "stopped": self.stopped}
        known = "".join(f", {key}={own}" for key, own in facts.items() if own is not None)
        return f"Result({self.status}{known})"
