"""Constraints on values: distinct, counted, listed or ordered."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Literal

from .._errors import ModelError
from .._expressions import Constraint, Expr, IntVar, Operand
from .._expressions.arguments import integers
from .._numbers import integer
from .native import Global, Many, One, Truths

# As many pairs as the engine asks a function about.
_MOST_PAIRS = 2**24
_NONE = ()


def all_different(
    *items: Any,
    except_values: Iterable[int] = _NONE,
    strength: Literal["value", "bounds", "domain"] = "domain",
) -> Constraint:
    """No two of the expressions are equal, unless they take one of `except_values`."""
    return Global(
        "all_different", Many(items), () if except_values is _NONE else integers(except_values), strength
    )


def distinct_sum(items: Any, total: int) -> Constraint:
    """No two of `items` are equal, and they add up to `total`."""
    return Global("distinct_sum", Many(items), integer(total))


def combination(items: Any, sets: Iterable[Iterable[int]]) -> Constraint:
    """`items` take the values of one of `sets`, in any order."""
    return Global("combination", Many(items), [integers(own) for own in sets])


def at_most_one(*conditions: Any) -> Constraint:
    """No two of the conditions are true."""
    return Global("at_most_one", Truths(conditions))


def exactly_one(*conditions: Any) -> Constraint:
    """One of the conditions is true, and no other."""
    return Global("exactly_one", Truths(conditions))


def domain_consistent(left: Operand, right: Operand) -> Constraint:
    """`left == right`, where every value without support is removed, and not only those at the bounds."""
    return Global("domain_consistent", One(left), One(right))


def cardinality(items: Any, counts: Mapping[int, Operand]) -> Constraint:
    """Each key of `counts` occurs that many times among `items`. Other values are free."""
    return Global("cardinality", Many(items), integers(counts.keys()), Many(counts.values()))


def table(items: Any, rows: Iterable[Iterable[int]], *, forbidden: bool = False) -> Constraint:
    """`items` equal one of `rows`, or with `forbidden` none of them."""
    return Global("forbidden" if forbidden else "table", Many(items), [integers(row) for row in rows])


def binary(x: Expr, y: Expr, holds: Callable[[int, int], object]) -> Constraint:
    """The Python function `holds` is true of `x` and `y`. It is asked now, about every pair of values."""

    def values(expr: Expr) -> Any:
        return expr.domain() if isinstance(expr, IntVar) else range(expr.bounds()[0], expr.bounds()[1] + 1)

    xs, ys = values(x), values(y)
    if len(xs) * len(ys) > _MOST_PAIRS:
        raise ModelError(
            f"there are over {_MOST_PAIRS:,} pairs of values; use smaller domains, or a Propagator"
        )
    return Global("binary", One(x), One(y), [(a, b) for a in xs for b in ys if holds(a, b)])


def regular(
    items: Any,
    start: Hashable,
    transitions: Iterable[tuple[Hashable, int, Hashable]],
    accepting: Iterable[Hashable],
) -> Constraint:
    """An automaton accepts `items`. A transition is a state, a value and the next state."""
    states = {start: 0}

    def number(state: Hashable) -> int:
        return states.setdefault(state, len(states))

    moves = [(number(before), integer(value), number(after)) for before, value, after in transitions]
    return Global("regular", Many(items), 0, moves, [number(state) for state in accepting])


def increasing(items: Any, *, strict: bool = False) -> Constraint:
    """No item is less than the one before, or with `strict` each is greater."""
    return Global("increasing", Many(items), strict)


def value_precedence(items: Any, chain: Iterable[int]) -> Constraint:
    """Each value of `chain` occurs among `items` only after the one before it has."""
    return Global("value_precedence", Many(items), integers(chain))


def inverse(forward: Any, backward: Any) -> Constraint:
    """`forward[i] == j` just when `backward[j] == i`."""
    return Global("inverse", Many(forward), Many(backward))


def lex_less(first: Any, second: Any) -> Constraint:
    """`first` comes before `second`, as Python orders lists."""
    return Global("lex_less", Many(first), Many(second))


def lex_less_or_equal(first: Any, second: Any) -> Constraint:
    """`first` does not come after `second`, as Python orders lists."""
    return Global("lex_less_or_equal", Many(first), Many(second))
