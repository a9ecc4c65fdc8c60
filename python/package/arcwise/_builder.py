"""Stating a model: its variables, constraints, objectives and hint."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from ._constraints.scheduling import Interval
from ._errors import ModelError
from ._expressions import BoolVar, Constraint, Expr, IntVar, Literal, Operand, Scope, Sum, post
from ._expressions.arguments import flat, integers, operand, places, same_length, term
from ._expressions.functions import bounds
from ._numbers import integer, too_large
from ._sets import Runs, runs

if TYPE_CHECKING:
    from ._arrays import Array
    from ._searching.rules import Propagator

Shape = int | Sequence[int]
_ALWAYS: Scope = ([], None)
# Each variable is a Python object too, so more would fill the memory before they were refused.
_MOST_AT_ONCE = 100_000_000


def _domain(low: int | Iterable[int], high: int | None) -> Runs:
    if high is not None:
        return [(integer(low), integer(high))]
    if not isinstance(low, Iterable):
        raise ModelError(
            f"give the least and the greatest value, as in int_var(0, {low}), or a list of values"
        )
    return runs(low)


class Builder:
    """The half of `Model` that states the problem."""

    def __init__(self) -> None:
        self._native = _native.Model()
        self._named: dict[str, Expr] = {}
        # The places of the user's variables, of those among them that are hidden, and of ours.
        self._declared: list[range] = []
        self._hidden: set[int] = set()
        self._helpers: list[int] = []
        self._truths: dict[Literal, int] = {}
        # Whether some expression can be undefined. Until then, none is searched for that.
        self._has_partial = False
        self._objectives: list[tuple[Expr, bool]] = []
        # These join a copy for each search, so that the native model can always be pickled.
        self._propagators: list[tuple[Propagator, list[int], Scope]] = []

    def _declare(self, kind: type[IntVar], count: int, domain: Runs, names: list[str]) -> list[Any]:
        for name in names:
            if name and name in self._named:
                raise ModelError(f"two variables are named {name!r}; give each its own name")
        try:
            first = self._native.declare(count, domain, names)
        except OverflowError:
            raise too_large() from None
        indexes = range(first, first + count)
        self._declared.append(indexes)
        if not names:
            return [kind(self, index, None) for index in indexes]
        made = []
        for index, name in enumerate(names, first):
            self._named[name] = var = kind(self, index, name)
            made.append(var)
        return made

    def _declare_array(self, kind: type[IntVar], shape: Shape, domain: Runs, name: str | None) -> Array:
        from ._arrays import array

        lengths, count = integers(shape), 1
        for length in lengths:
            count *= length
        if min(lengths, default=0) < 0 or count > _MOST_AT_ONCE:
            raise ModelError(f"an array has from 0 to {_MOST_AT_ONCE:,} variables, so not the shape {shape}")
        labels = itertools.product(*([str(place) for place in range(length)] for length in lengths))
        names = [] if name is None else [f"{name}[{','.join(label)}]" for label in labels]
        return array(self._declare(kind, count, domain, names)).reshape(lengths)  # type: ignore[return-value]

    def _helper(self, low: int, high: int) -> int:
        """The place of a new variable, which the caller goes on to define."""
        self._helpers.append(self._native.declare(1, [(low, high)], []))
        return self._helpers[-1]

    def _truth(self, literal: Literal) -> int:
        """The place of the one variable for a literal's truth."""
        if literal not in self._truths:
            self._truths[literal] = self._native.reify_linear([1], [literal[0]], literal[1], literal[2])
        return self._truths[literal]

    def int_var(self, low: int | Iterable[int], high: int | None = None, name: str | None = None) -> IntVar:
        """A variable from `low` to `high`, both included, or over the values of a list, set or range."""
        made: list[IntVar] = self._declare(IntVar, 1, _domain(low, high), [] if name is None else [name])
        return made[0]

    def int_vars(
        self, shape: Shape, low: int | Iterable[int], high: int | None = None, name: str | None = None
    ) -> Array:
        """An array of variables, each as from `int_var`. They are named `name[0]`, or `name[0,0]`, and on."""
        return self._declare_array(IntVar, shape, _domain(low, high), name)

    def bool_var(self, name: str | None = None) -> BoolVar:
        """A variable that is true or false."""
        made: list[BoolVar] = self._declare(BoolVar, 1, [(0, 1)], [] if name is None else [name])
        return made[0]

    def bool_vars(self, shape: Shape, name: str | None = None) -> Array:
        """An array of Boolean variables."""
        return self._declare_array(BoolVar, shape, [(0, 1)], name)

    def constant(self, value: int) -> Expr:
        """A number as an expression, so that comparing it gives a `Condition`."""
        return Sum(self, [], 0, integer(value))

    def interval(self, start: Operand, duration: Operand, *, presence: Any = None) -> Interval:
        """A stretch of time, whose duration is kept from being negative.

        With the condition `presence` it is optional, and constraints ignore it where that is false.
        """
        interval = Interval(self, start, duration, presence)
        low, high = interval.duration._bounds()
        if high < 0:
            raise ModelError(f"a duration of {high} is negative; make it 0 or more")
        if low < 0:
            self.add(interval.duration >= 0)
        return interval

    def interval_var(
        self, release: int, deadline: int, duration: Operand, *, presence: Any = None, name: str | None = None
    ) -> Interval:
        """An interval between `release` and `deadline`, with a new variable of this name for its start."""
        shortest, longest = bounds(operand(duration))
        last_start = deadline - max(shortest, 0)
        if last_start < release:
            raise ModelError(f"from {release} to {deadline} there is no room for a duration of {shortest}")
        interval = self.interval(self.int_var(release, last_start, name), duration, presence=presence)
        if shortest < longest:
            self.add(interval.end <= deadline)
        return interval

    def add(self, *constraints: Any, name: str | None = None) -> None:
        """Requires the constraints, given singly or in lists, generators or arrays.

        A `name` is for `diagnose` to report and for a `Session` to switch. Constraints may share one.
        """
        scope = _ALWAYS if name is None else ([], name)
        try:
            for constraint in constraints:
                if isinstance(constraint, Constraint):
                    constraint._post(self, scope)
                else:
                    post(constraint, self, scope)
        except OverflowError:
            raise too_large() from None

    def _aim(self, objectives: list[tuple[Expr, bool]]) -> None:
        try:
            self._native.objectives([(term(expr, self), maximizes) for expr, maximizes in objectives])
        except OverflowError:
            raise too_large() from None
        self._objectives = objectives
        if objectives:
            self.add(objectives[-1][0]._needs())

    def _expr(self, item: Operand) -> Expr:
        return item if isinstance(item, Expr) else self.constant(integer(item))

    def minimize(self, cost: Operand) -> None:
        """Asks for the least `cost`, in place of any earlier objectives."""
        self._aim([(self._expr(cost), False)])

    def maximize(self, gain: Operand) -> None:
        """Asks for the greatest `gain`, in place of any earlier objectives."""
        self._aim([(self._expr(gain), True)])

    def then_minimize(self, cost: Operand) -> None:
        """Adds an objective that only breaks the ties of those before it."""
        self._aim([*self._objectives, (self._expr(cost), False)])

    def then_maximize(self, gain: Operand) -> None:
        """Adds an objective that only breaks the ties of those before it."""
        self._aim([*self._objectives, (self._expr(gain), True)])

    def clear_objectives(self) -> None:
        """Drops the objectives, so that any solution will do."""
        self._aim([])

    def hint(self, variables: Any, values: Any = None) -> None:
        """Suggests values to start from, in place of any earlier hint. It may be partial or wrong.

        Give variables and their values, in lists or arrays, or one dictionary of both.
        """
        if isinstance(variables, Mapping):
            variables, values = list(variables), list(variables.values())
        variables, values = flat(variables), integers(values)
        same_length(variables=variables, values=values)
        self._native.hint(places(variables, self), values)

    def hide(self, *variables: Any) -> None:
        """Marks helper variables: solutions that differ only in them count and are listed as one."""
        hidden = places(variables, self)
        self._native.hide(hidden)
        self._hidden.update(hidden)

    def __getitem__(self, name: str) -> Any:
        """The variable or the array of this name."""
        if name in self._named:
            return self._named[name]
        from ._arrays import array

        pattern = re.compile(re.escape(name) + r"\[(\d+(?:,\d+)*)\]")
        matches = ((pattern.fullmatch(own), var) for own, var in self._named.items())
        found = {tuple(map(int, match[1].split(","))): var for match, var in matches if match}
        if not found:
            raise KeyError(name)
        shape = [max(column) - min(column) + 1 for column in zip(*found, strict=True)]
        return array([found[place] for place in sorted(found)]).reshape(shape)

    def named_vars(self) -> dict[str, Expr]:
        """The variables that have names, in the order in which they were made."""
        return dict(self._named)
