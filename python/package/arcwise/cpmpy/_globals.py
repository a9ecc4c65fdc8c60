"""CPMpy's global constraints as ours. Each gives `None` for a case that only the decomposition gets right."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

from cpmpy.expressions.core import Expression

import arcwise as aw

from ._translation import Translation

Native = Callable[[Any, Translation], Any]


def _natural(items: list[aw.Expr]) -> list[aw.Expr]:
    """Ours may not be negative even in a task that is absent."""
    return [item if item.bounds()[0] >= 0 else aw.maximum(item, 0) for item in items]


def _tasks(
    starts: list[Any], durations: list[Any], ends: list[Any], present: list[Any] | None
) -> tuple[Any, Any]:
    """The intervals, and what CPMpy asks of each one that is present. `ends` has a list, or nothing."""
    model, presences = starts[0]._model, present or [None] * len(starts)
    facts = [duration >= 0 for duration in durations]
    if ends:
        facts = [fact & (s + d == e) for fact, s, d, e in zip(facts, starts, durations, ends[0], strict=True)]
    intervals = [
        model.interval(start, duration, presence=presence)
        for start, duration, presence in zip(starts, _natural(durations), presences, strict=True)
    ]
    return intervals, _where(present, facts)


def _where(present: list[Any] | None, facts: list[Any]) -> list[Any]:
    return facts if present is None else [own.implies(fact) for own, fact in zip(present, facts, strict=True)]


def _optional(constraint: Any, ours: Translation) -> tuple[list[Any], list[Any] | None]:
    """Its arguments, and apart from them the presences if it has any."""
    arguments = ours(constraint.args)
    if not constraint.name.endswith("_optional"):
        return arguments, None
    return arguments[:-1], [own if isinstance(own, aw.Condition) else own != 0 for own in arguments[-1]]


def _no_overlap(constraint: Any, ours: Translation) -> Any:
    (starts, durations, *ends), present = _optional(constraint, ours)
    intervals, facts = _tasks(starts, durations, ends, present)
    return [facts, aw.disjunctive(intervals)]


def _cumulative(constraint: Any, ours: Translation) -> Any:
    (starts, durations, *ends, demands, capacity), present = _optional(constraint, ours)
    intervals, facts = _tasks(starts, durations, ends, present)
    facts += [*_where(present, [demand >= 0 for demand in demands]), capacity >= 0]
    return [facts, aw.cumulative(intervals, _natural(demands), _natural([capacity])[0])]


def _reservoir(constraint: Any, ours: Translation) -> Any:
    low, high = constraint.args[2:4]
    # CPMpy lets the level lie outside its range until the first event.
    if isinstance(low, Expression) or isinstance(high, Expression) or not low <= 0 <= high:
        return None
    (times, changes, _, _), present = _optional(constraint, ours)
    return aw.reservoir(times, changes, low, high, presences=present)


def _cardinality(constraint: Any, ours: Translation) -> Any:
    items, values, counts = constraint.args
    if len(set(values)) < len(values):
        return None
    closed = [item.is_in(values) for item in ours(items)] if constraint.closed else []
    return [closed, aw.cardinality(ours(items), dict(zip(values, ours(counts), strict=True)))]


def _precedence(constraint: Any, ours: Translation) -> Any:
    items, chain = constraint.args
    if any(isinstance(value, Expression) for value in chain) or len(set(chain)) < len(chain):
        return None
    return aw.value_precedence(ours(items), chain)


def _regular(constraint: Any, ours: Translation) -> Any:
    items, _, start, accepting = constraint.args
    moves = [(state, value, after) for (state, value), after in constraint.trans_dict.items()]
    return aw.regular(ours(items), start, moves, accepting)


def _chain(order: Callable[[Any, Any], aw.Constraint]) -> Native:
    return lambda constraint, ours: [order(*rows) for rows in itertools.pairwise(ours(constraint.args))]


GLOBALS: dict[str, Native] = {
    "alldifferent": lambda own, ours: aw.all_different(ours(own.args)),
    "alldifferent_except_n": lambda own, ours: aw.all_different(ours(own.args[0]), except_values=own.args[1]),
    "circuit": lambda own, ours: aw.circuit(ours(own.args)),
    "inverse": lambda own, ours: aw.inverse(*ours(own.args)),
    "table": lambda own, ours: aw.table(ours(own.args[0]), own.args[1]),
    "negative_table": lambda own, ours: aw.table(ours(own.args[0]), own.args[1], forbidden=True),
    "regular": _regular,
    "gcc": _cardinality,
    "precedence": _precedence,
    "no_overlap": _no_overlap,
    "no_overlap_optional": _no_overlap,
    "cumulative": _cumulative,
    "cumulative_optional": _cumulative,
    "reservoir": _reservoir,
    "reservoir_optional": _reservoir,
    "lex_less": _chain(aw.lex_less),
    "lex_lesseq": _chain(aw.lex_less_or_equal),
    "lex_chain_less": _chain(aw.lex_less),
    "lex_chain_lesseq": _chain(aw.lex_less_or_equal),
}
