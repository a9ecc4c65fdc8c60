"""Propagators and branchers that are written in Python."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from .._errors import Conflict, ModelError
from .._expressions import Condition, Constraint, Expr, Scope, post
from .._expressions.arguments import flat, places
from .._expressions.linear import AT_LEAST, AT_MOST, DIFFERS, EQUALS
from .._native import ask
from .._sets import MAX

if TYPE_CHECKING:
    from .._builder import Builder

# The questions of `src/engine/lent.rs`.
_MIN, _MAX, _NEXT, _SIZE, _BLAME_DOMAIN, _BLAME_ALL, _ACT = 0, 1, 2, 3, 4, 5, 8
_STATUSES = {None: 0, "fixpoint": 1, "entailed": 2}


class _Places(dict[Expr, int]):
    def __missing__(self, var: Expr) -> int:
        raise ModelError(f"{var!r:.60} is not among the variables that were given to `__init__`")


class _View:
    def __init__(self, known: _Places) -> None:
        self._places = known

    def _literal(self, atom: Condition) -> tuple[int, int, int]:
        parts = atom._atom() if isinstance(atom, Condition) else None
        if parts is None:
            raise ModelError(f"{atom!r:.60} must compare one variable with a number, as x <= 3 does")
        return self._places[parts[0]], parts[1], parts[2]

    def min(self, var: Expr) -> int:
        """The least value that `var` has left."""
        least: int = ask(_MIN, self._places[var], 0)
        return least

    def max(self, var: Expr) -> int:
        """The greatest value that `var` has left."""
        greatest: int = ask(_MAX, self._places[var], 0)
        return greatest

    def is_fixed(self, var: Expr) -> bool:
        """Whether `var` has only one value left."""
        return self.min(var) == self.max(var)

    def value(self, var: Expr) -> int | None:
        """The value of `var`, if it has only one left."""
        least = self.min(var)
        return least if least == self.max(var) else None

    def contains(self, var: Expr, value: int) -> bool:
        """Whether `var` still has `value`."""
        return abs(value) <= MAX and bool(ask(_NEXT, self._places[var], value) == value)

    def values(self, var: Expr) -> Iterator[int]:
        """The values that `var` has left, in order. It may be narrowed meanwhile."""
        place, value = self._places[var], -MAX - 1
        while (value := ask(_NEXT, place, value + 1)) is not None:
            yield value


class Domains(_View):
    """The values that are left at a node of the search. It is valid only during the call that gets it.

    Each narrowing says whether it changed anything, and raises `Conflict` if it leaves no value.
    """

    def size(self, var: Expr) -> int:
        """How many values `var` has left."""
        size: int = ask(_SIZE, self._places[var], 0)
        return size

    def _narrow(self, place: int, relation: int, value: int) -> bool:
        # Past every domain, so that a rule may compute with integers of any size.
        return bool(ask(_ACT + relation, place, max(-MAX - 1, min(value, MAX + 1))))

    def set_min(self, var: Expr, value: int) -> bool:
        """Removes the values below `value`."""
        return self._narrow(self._places[var], AT_LEAST, value)

    def set_max(self, var: Expr, value: int) -> bool:
        """Removes the values above `value`."""
        return self._narrow(self._places[var], AT_MOST, value)

    def fix(self, var: Expr, value: int) -> bool:
        """Removes all values but `value`."""
        return self._narrow(self._places[var], EQUALS, value)

    def remove(self, var: Expr, value: int) -> bool:
        """Removes `value`."""
        return self._narrow(self._places[var], DIFFERS, value)


class DeadEnd(_View):
    """Domains that hold no solution of a propagator's constraint, and the place to say why."""

    _has_blame = False

    def _ask(self, question: int, place: int, value: int) -> None:
        ask(question, place, value)
        self._has_blame = True

    def blame(self, atom: Condition) -> None:
        """Adds to the reason that `atom`, such as `x >= 3`, is true here."""
        place, relation, value = self._literal(atom)
        self._ask(_ACT + relation, place, value)

    def blame_min(self, var: Expr) -> None:
        """Adds that `var` is at least its minimum."""
        self._ask(_ACT + AT_LEAST, self._places[var], self.min(var))

    def blame_max(self, var: Expr) -> None:
        """Adds that `var` is at most its maximum."""
        self._ask(_ACT + AT_MOST, self._places[var], self.max(var))

    def blame_domain(self, var: Expr) -> None:
        """Adds all that `var` has lost."""
        self._ask(_BLAME_DOMAIN, self._places[var], 0)

    def blame_all(self) -> None:
        """Adds all that every variable has lost, which is always sound."""
        self._ask(_BLAME_ALL, 0, 0)


class _Rule:
    def __init__(self, *variables: Any) -> None:
        """Takes every variable that it reads or changes, singly or in lists or arrays."""
        self._variables: list[Expr] = flat(variables)

    def _declared(self) -> list[Expr]:
        if not hasattr(self, "_variables"):
            raise ModelError(f"{type(self).__name__}.__init__ must call super().__init__(variables)")
        return self._variables


class Propagator(_Rule, Constraint):
    """A constraint of your own. Subclass it, add it to a model, and test it with `check_constraint`.

    It must keep no state that depends on the domains, since the search backtracks and may use threads.
    """

    wakes_on: Literal["domain", "bounds", "fixed"] = "domain"
    """Which changes to its variables make it run again."""

    def propagate(self, domains: Domains) -> Literal["fixpoint", "entailed"] | None:
        """Removes values that cannot be in a solution, or raises `Conflict`.

        Once all its variables are fixed, it must raise `Conflict` unless the constraint holds. It may
        return `"fixpoint"` if another run would change nothing, or `"entailed"` if all that is left is fine.
        """
        raise NotImplementedError

    def explain(self, dead_end: DeadEnd) -> None:
        """Blames what makes `dead_end` hold no solution. The less it blames, the more the search learns.

        A removal is shown as the domains before it, with its opposite assumed.
        """
        dead_end.blame_all()

    def _post(self, model: Builder, scope: Scope) -> None:
        model._propagators.append((self, places(self._declared(), model), scope))
        post([var._needs() for var in self._variables if isinstance(var, Expr)], model, scope)


class Brancher(_Rule):
    """A way of your own to choose decisions. Subclass it, and pass it as the option `branch`."""

    def choose(self, domains: Domains) -> Condition | None:
        """What to try next, such as `x == 3` or `x <= 3`; its opposite is tried afterwards.

        `None` leaves the rest to the next brancher or the solver.
        """
        raise NotImplementedError


class Adapter:
    """What the native module calls."""

    def __init__(self, rule: Any) -> None:
        self._rule, self.name = rule, type(rule).__name__
        self._places = _Places((var, place) for place, var in enumerate(rule._declared()))
        self._domains = Domains(self._places)

    def propagate(self) -> int:
        """The number of the propagator's status, or the next for a conflict."""
        try:
            status = self._rule.propagate(self._domains)
        except Conflict:
            return len(_STATUSES)
        if not (status is None or isinstance(status, str)) or status not in _STATUSES:
            raise ModelError(
                f'{self.name}.propagate returned {status!r:.60}. Return None, "fixpoint" or "entailed"; '
                "to fail, raise arcwise.Conflict"
            )
        return _STATUSES[status]

    def explain(self) -> bool:
        """Whether the propagator blamed anything."""
        dead_end = DeadEnd(self._places)
        self._rule.explain(dead_end)
        return dead_end._has_blame

    def choose(self) -> tuple[int, int, int] | None:
        """The brancher's decision."""
        atom = self._rule.choose(self._domains)
        return None if atom is None else self._domains._literal(atom)


def install(native: Any, propagators: list[tuple[Propagator, list[int], Scope]]) -> None:
    """Posts propagators on a native model."""
    for propagator, own, scope in propagators:
        native.propagator(Adapter(propagator), own, propagator.wakes_on, scope)
