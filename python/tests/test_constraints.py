"""Each constraint gets its arguments in the right places."""

import itertools

import arcwise as aw
import pytest
from oracle import agrees

R3, R4 = range(3), range(4)
PAIRS = list(itertools.permutations(R3, 2))
EDGES = [(0, 1), (1, 2), (0, 2)]


def arcs(used, ends=PAIRS):
    return [(a, b, own) for (a, b), own in zip(ends, used, strict=True)]


def taken(used, ends=PAIRS):
    return {(a, b) for a, b, own in arcs(used, ends) if own}


def task(start, duration, presence=None):
    return start._model.interval(start, duration, presence=presence)


CASES = {
    "all_different": (
        [R3] * 3,
        lambda *v: aw.all_different(v, except_values=[0]),
        lambda *v: max(map(v.count, (1, 2))) < 2,
    ),
    "distinct_sum": ([R4] * 3, lambda *v: aw.distinct_sum(v, 4), lambda *v: sorted(v) == [0, 1, 3]),
    "combination": ([R4] * 2, lambda *v: aw.combination(v, [[0, 3], [1, 2]]), lambda a, b: a + b == 3),
    "at_most_one": ([R3] * 3, lambda *v: aw.at_most_one(x > 1 for x in v), lambda *v: v.count(2) <= 1),
    "exactly_one": (
        [bool] * 3,
        lambda a, b, c: aw.exactly_one(a, ~b, c),
        lambda a, b, c: a + (not b) + c == 1,
    ),
    "parity": ([bool] * 3, aw.parity, lambda *v: sum(v) % 2),
    "domain_consistent": (
        [R4] * 3,
        lambda a, b, c: aw.domain_consistent(a + 2 * b, c),
        lambda a, b, c: a + 2 * b == c,
    ),
    "cardinality": (
        [R3] * 3,
        lambda a, b, n: aw.cardinality([a, b], {1: n}),
        lambda a, b, n: [a, b].count(1) == n,
    ),
    "occurrences": (
        [R3] * 3,
        lambda a, b, c: aw.occurrences([a, b], c) == 1,
        lambda a, b, c: [a, b].count(c) == 1,
    ),
    "distinct_count": ([R3] * 3, lambda *v: aw.distinct_count(v) == 2, lambda *v: len(set(v)) == 2),
    "arg_min": ([R3] * 3, lambda *v: aw.arg_min(v) == 1, lambda *v: v.index(min(v)) == 1),
    "table": ([R3] * 2, lambda *v: aw.table(v, [[0, 1], [2, 2]]), lambda *v: v in [(0, 1), (2, 2)]),
    "forbidden": ([R3] * 2, lambda *v: aw.table(v, [[0, 1]], forbidden=True), lambda *v: v != (0, 1)),
    "binary": (
        [R4] * 2,
        lambda a, b: aw.binary(a, b + 1, lambda x, y: x % y == 1),
        lambda a, b: a % (b + 1) == 1,
    ),
    "regular": (
        [range(2)] * 3,
        lambda *v: aw.regular(v, "a", [("a", 0, "a"), ("a", 1, "b"), ("b", 0, "a")], ["a"]),
        lambda *v: v in [(0, 0, 0), (0, 1, 0), (1, 0, 0)],
    ),
    "increasing": ([R4] * 3, lambda *v: aw.increasing(v, strict=True), lambda a, b, c: a < b < c),
    "value_precedence": (
        [R3] * 2,
        lambda *v: aw.value_precedence(v, [2, 1]),
        lambda a, b: a != 1 and (b != 1 or a == 2),
    ),
    "inverse": (
        [range(2)] * 4,
        lambda *v: aw.inverse(v[:2], v[2:]),
        lambda *v: v in [(0, 1, 0, 1), (1, 0, 1, 0)],
    ),
    "lex_less": ([R3] * 4, lambda *v: aw.lex_less(v[:2], v[2:]), lambda *v: v[:2] < v[2:]),
    "lex_less_or_equal": ([R3] * 4, lambda *v: aw.lex_less_or_equal(v[:2], v[2:]), lambda *v: v[:2] <= v[2:]),
    "bin_packing": (
        [range(2), range(2), R4],
        lambda a, b, load: aw.bin_packing([a, b], [1, 2], [3 - load, load]),
        lambda a, b, load: load == a + 2 * b,
    ),
    "rectangles": (
        [R4, R4, bool],
        lambda x, y, p: aw.rectangles([0, x], [0, y], [3, 1], [2, 1], presences=[True, p]),
        lambda x, y, p: not p or x >= 3 or y >= 2,
    ),
    "circuit": ([R3] * 3, lambda *v: aw.circuit(v), lambda *v: v in [(1, 2, 0), (2, 0, 1)]),
    "arc_circuit": (
        [bool] * 6,
        lambda *v: aw.arc_circuit(3, arcs(v)),
        lambda *v: taken(v) in [{(0, 1), (1, 2), (2, 0)}, {(0, 2), (2, 1), (1, 0)}],
    ),
    "routes": (
        [bool] * 6,
        lambda *v: aw.routes(3, arcs(v), depot=1, demands=[2, 0, 2], capacity=3),
        lambda *v: taken(v) == {(1, 0), (0, 1), (1, 2), (2, 1)},
    ),
    "simple_path": (
        [bool] * 6,
        lambda *v: aw.simple_path(3, arcs(v), 2, 0),
        lambda *v: taken(v) == {(2, 1), (1, 0)},
    ),
    "connected": (
        [bool] * 3,
        lambda a, b, c: aw.connected([[True, a], [b, c]]),
        lambda a, b, c: a or b or not c,
    ),
    "subgraph": ([bool] * 3, lambda *v: aw.connected([True] * 3, arcs(v, EDGES)), lambda *v: sum(v) >= 2),
    "tree": ([bool] * 3, lambda *v: aw.tree([True] * 3, arcs(v, EDGES)), lambda *v: sum(v) == 2),
    "reachable": (
        [bool] * 3,
        lambda *v: aw.reachable([True] * 3, arcs(v, EDGES), 0),
        lambda a, b, c: a and (b or c),
    ),
    "disjunctive": (
        [range(6), range(6), bool],
        lambda a, b, p: aw.disjunctive([task(a, 2), task(b, 1, p)], setup_times=[[0, 1], [0, 0]]),
        lambda a, b, p: not p or a + 3 <= b or b + 1 <= a,
    ),
    "cumulative": (
        [R4, R4, range(2, 4)],
        lambda a, b, room: aw.cumulative([task(a, 2), task(b, 1)], [2, 1], room),
        lambda a, b, room: room == 3 or not a <= b < a + 2,
    ),
    "reservoir": ([R3] * 2, lambda *v: aw.reservoir(v, [3, -2], 0, 4, initial=1), lambda a, b: a <= b),
    "span": (
        [R3, R4, R3, R3],
        lambda s, d, a, b: aw.span(task(s, d), [task(a, 1), task(b, 2)]),
        lambda s, d, a, b: (s, s + d) == (min(a, b), max(a + 1, b + 2)),
    ),
    "alternative": (
        [R3, R4, bool, bool],
        lambda s, d, p, q: aw.alternative(task(s, d), [task(s, 1, p), task(s, 3, q)]),
        lambda s, d, p, q: p != q and d == (1 if p else 3),
    ),
    "before": (
        [R4, R4, bool],
        lambda a, b, p: task(a, 1, p).before(task(b, 1), 1),
        lambda a, b, p: not p or a + 2 <= b,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_constraint_has_the_solutions_of_its_rule(name):
    assert agrees(*CASES[name])


@pytest.mark.parametrize("name", CASES)
def test_any_constraint_takes_a_condition(name):
    domains, make, accepts = CASES[name]
    agrees([bool, *domains], lambda b, *v: b.implies(make(*v)), lambda b, *v: not b or accepts(*v))
