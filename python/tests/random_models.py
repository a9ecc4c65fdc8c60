"""Seeded models of 20 to 80 variables, too big for brute force, and the same models as MiniZinc.

Each is a classic structure with a cost, under a few side constraints.
"""

import itertools
import random

import cpmpy as cp
from cpmpy.expressions.core import Expression
from cpmpy.expressions.variables import NegBoolView, _BoolVarImpl, _NumVarImpl
from cpmpy.transformations.get_variables import get_variables_model


def weighted(draw, items, low, high):
    return cp.sum([draw.randint(low, high) * item for item in items])


def knapsacks(draw):
    items = list(cp.intvar(0, draw.choice([1, 1, 3]), shape=draw.randint(18, 32)))
    # Large coefficients are where a relaxation in floating point goes wrong.
    scale = draw.choice([20, 1000, 1_000_000])
    rules = [weighted(draw, items, 0, scale) <= scale * len(items) // 5 for _ in range(draw.randint(2, 5))]
    return items, rules, weighted(draw, items, -scale, scale // 8)


def covering(draw):
    items = list(cp.boolvar(shape=draw.randint(35, 70)))
    rules = [cp.sum(draw.sample(items, draw.randint(3, 7))) >= draw.choice([1, 1, 2]) for _ in items]
    rules += [cp.sum(draw.sample(items, 5)) == 1 for _ in range(draw.randint(0, 6))]
    return items, rules, weighted(draw, items, 1, draw.choice([1, 4, 90]))


def equations(draw):
    items = [cp.intvar(draw.randint(-9, 0), draw.randint(1, 12)) for _ in range(draw.randint(16, 26))]
    planted, rules = {id(item): draw.randint(item.lb, item.ub) for item in items}, []
    for _ in range(len(items)):
        terms = [
            (draw.choice([-6, -3, -2, -1, 1, 1, 2, 4]), x) for x in draw.sample(items, draw.randint(2, 5))
        ]
        total, value = cp.sum([w * x for w, x in terms]), sum(w * planted[id(x)] for w, x in terms)
        rules.append(total == value if draw.random() < 0.35 else total <= value + draw.randint(0, 9))
    return items, rules, weighted(draw, items, -9, 9)


def location(draw):
    sites = draw.randint(4, 7)
    is_open, site_of = cp.boolvar(shape=sites), list(cp.intvar(0, sites - 1, shape=draw.randint(10, 16)))
    demands = [draw.randint(1, 9) for _ in site_of]
    rules = [
        cp.sum([demand * (own == site) for demand, own in zip(demands, site_of, strict=True)])
        <= draw.randint(15, 45) * is_open[site]
        for site in range(sites)
    ]
    trips = [cp.Element([draw.randint(0, 40) for _ in is_open], own) for own in site_of]
    return site_of, rules, cp.sum(trips) + weighted(draw, is_open, 10, 60)


def tour(draw):
    size = draw.randint(9, 14)
    after = list(cp.intvar(0, size - 1, shape=size))
    shape = draw.choice([cp.Circuit, cp.AllDifferent])
    return after, [shape(after)], cp.sum([cp.Element([draw.randint(1, 99) for _ in after], x) for x in after])


def schedule(draw):
    lengths = [draw.randint(1, 7) for _ in range(draw.randint(9, 14))]
    starts = [cp.intvar(0, sum(lengths)) for _ in lengths]
    ends = [start + length for start, length in zip(starts, lengths, strict=True)]
    rules = [
        ends[a] <= starts[b] for a, b in itertools.combinations(range(len(ends)), 2) if draw.random() < 0.2
    ]
    for _ in range(draw.randint(1, 3)):
        on = draw.sample(range(len(ends)), 6)
        tasks = [[own[task] for task in on] for own in (starts, lengths, ends)]
        demands = [draw.randint(1, 4) for _ in on]
        rules.append(cp.NoOverlap(*tasks) if draw.random() < 0.5 else cp.Cumulative(*tasks, demands, 6))
    lateness = cp.sum([draw.randint(1, 4) * cp.max([end - draw.randint(5, 25), 0]) for end in ends])
    return starts, rules, draw.choice([cp.max(ends), lateness])


def colouring(draw):
    colours = list(cp.intvar(0, draw.randint(2, 4), shape=draw.randint(14, 22)))
    pairs = list(itertools.combinations(colours, 2))
    rules = [a != b for a, b in draw.sample(pairs, len(colours))]
    soft = weighted(draw, [a == b for a, b in draw.sample(pairs, 3 * len(colours))], 1, 5)
    return colours, rules, soft + draw.randint(0, 9) * cp.max(colours)


def side_constraint(draw, items):
    """A constraint that seldom leaves no solution."""
    a, b, c, d = (1 * item + 0 for item in draw.sample(items, 4))
    value = draw.randint(0, 3)
    return draw.choice(
        [
            lambda: (a >= value).implies(b + c <= d + 3),
            lambda: (a == value) | (b != c) | (d <= value),
            lambda: (a <= b) == (c <= value),
            lambda: (a == value).implies(2 * b == c + d),
            lambda: cp.abs(a - b) + cp.abs(c - d) >= 1,
            lambda: a * b <= c + 9,
            lambda: cp.max([a, b]) >= cp.min([c, d]),
            lambda: cp.Count([a, b, c, d], value) <= 2,
            lambda: a == b,
        ]
    )()


FAMILIES = [knapsacks, covering, equations, location, tour, schedule, colouring]


def model(seed):
    draw = random.Random(seed)
    items, rules, cost = FAMILIES[seed % len(FAMILIES)](draw)
    made = cp.Model(rules, [side_constraint(draw, items) for _ in range(draw.randint(0, 7))])
    made.objective(*draw.choice([(cost, True), (17 - cost, False)]))
    return made


INFIX = {"sum": "+", "sub": "-", "mul": "*", "or": "\\/", "and": "/\\"}
CALLS = {
    "-": "(-{0})",
    "not": "(not {0})",
    "abs": "abs({0})",
    "count": "count({0}, {1})",
    "element": "{0}[{1} + 1]",
    "wsum": "sum(i in index_set({0}))({0}[i] * {1}[i])",
    "no_overlap": "disjunctive({0}, {1})",
    "cumulative": "cumulative({0}, {1}, {3}, {4})",
}
OF_LISTS = {
    "max": "max({})",
    "min": "min({})",
    "alldifferent": "all_different({})",
    "circuit": "circuit([x + 1 | x in {}])",
}


def text(term):
    if isinstance(term, NegBoolView):
        return f"(not {term._bv.name})"
    if isinstance(term, _NumVarImpl):
        return term.name
    if not isinstance(term, Expression):
        return f"[{', '.join(map(text, term))}]" if hasattr(term, "__iter__") else f"({int(term)})"
    if term.name in OF_LISTS:
        return OF_LISTS[term.name].format(text(term.args))
    if term.name in CALLS:
        return CALLS[term.name].format(*map(text, term.args))
    return "(" + f" {INFIX.get(term.name, term.name)} ".join(map(text, term.args)) + ")"


def minizinc(made):
    """The model, which prints each solution's objective."""
    lines = ['include "globals.mzn"']
    for x in get_variables_model(made):
        lines.append(f"var {'bool' if isinstance(x, _BoolVarImpl) else f'{x.lb}..{x.ub}'}: {x.name}")
    rules = (rule for own in made.constraints for rule in (own if isinstance(own, list) else [own]))
    lines += [f"constraint {text(rule)}" for rule in rules]
    lines += [f"var int: goal = {text(made.objective_)}", 'output ["\\(goal)\\n"]']
    lines.append(f"solve {'minimize' if made.objective_is_min else 'maximize'} goal")
    return "".join(line + ";\n" for line in lines)
