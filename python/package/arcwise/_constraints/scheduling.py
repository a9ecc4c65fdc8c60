"""Intervals, and the resources that they share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .._errors import ModelError
from .._expressions import Condition, Constraint, Expr, Operand
from .._expressions.arguments import flat, integers
from .._expressions.conditions import condition
from .._numbers import integer
from .native import Global, Many, One, Truths

if TYPE_CHECKING:
    from .._builder import Builder


class Interval:
    """A stretch of time from `start` up to but not including `end`. Make one with `Model.interval`.

    `presence` is the condition on which it is there, or `None` if it always is.
    """

    def __init__(self, model: Builder, start: Operand, duration: Operand, presence: Any) -> None:
        self.start: Expr = model._expr(start)
        self.duration: Expr = model._expr(duration)
        self.end: Expr = self.start + self.duration
        self.presence: Condition | None = None if presence is None else condition(presence, model)

    def before(self, later: Interval, gap: Operand = 0) -> Condition:
        """`later` starts at least `gap` after this ends, if both are present."""
        order = self.end + gap <= later.start
        for presence in (self.presence, later.presence):
            order = order if presence is None else presence.implies(order)
        return order

    def __repr__(self) -> str:
        return f"Interval({self.start!r}, {self.duration!r}, presence={self.presence!r})"


def _tasks(intervals: Any) -> tuple[Many, Many, Truths | None]:
    """Their starts, their durations, and their presences if any is optional."""
    tasks = flat(intervals)
    for task in tasks:
        if not isinstance(task, Interval):
            raise ModelError(f"{task!r:.60} is no interval; make one with model.interval(start, duration)")
    is_optional = any(task.presence is not None for task in tasks)
    presences = (
        Truths(True if task.presence is None else task.presence for task in tasks) if is_optional else None
    )
    return Many(task.start for task in tasks), Many(task.duration for task in tasks), presences


def disjunctive(
    intervals: Any, *, setup_times: Iterable[Iterable[int]] | None = None, strict: bool = False
) -> Constraint:
    """No two intervals overlap.

    `setup_times[i][j]` must pass between the end of `i` and the start of a later `j`. With `strict`, an
    interval of no duration cannot lie inside another either.
    """
    setups = None if setup_times is None else [integers(row) for row in setup_times]
    return Global("disjunctive", *_tasks(intervals), setups, strict)


def cumulative(intervals: Any, demands: Any, capacity: Operand) -> Constraint:
    """At every time, the demands of the running intervals add up to at most `capacity`."""
    return Global("cumulative", *_tasks(intervals), Many(demands), One(capacity))


def span(whole: Interval, parts: Any) -> Constraint:
    """`whole` lasts from the first start to the last end of the present `parts`, and is present if any is."""
    return Global("span", *_tasks([whole, parts]))


def alternative(task: Interval, modes: Any) -> Constraint:
    """If `task` is present, exactly one of `modes` is, at the same time. Otherwise none is."""
    return Global("alternative", *_tasks([task, modes]))


def reservoir(
    times: Any, changes: Any, low: int, high: int, *, initial: int = 0, presences: Any = None
) -> Constraint:
    """A level that starts at `initial`, and moves by each change at its time, stays from `low` to `high`.

    `presences` has a condition for each event, if they are optional.
    """
    truths = None if presences is None else Truths(presences)
    return Global("reservoir", Many(times), Many(changes), *integers([low, high]), integer(initial), truths)
