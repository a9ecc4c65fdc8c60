import itertools
import operator
import random

import arcwise as aw
import numpy as np
import pytest
from oracle import agrees

SMALL, COSTS = range(-3, 4), [3, 1, 4]


def look_up(index):
    if isinstance(index, int):
        return COSTS[index if index >= 0 else len(COSTS)]
    return aw.array(COSTS)[index]


def power(x, y):
    if isinstance(y, int) and y < 0:
        raise ZeroDivisionError
    return x**y


def term(rng, depth):
    """A function of three values, which works on numbers and on expressions alike."""
    place, number = rng.randrange(3), rng.choice([-2, -1, 2, 3])
    if not depth:
        return lambda v: v[place]
    a, b, c = term(rng, depth - 1), term(rng, rng.randrange(depth)), claim(rng, depth - 1)
    apply = rng.choice([operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod])
    return rng.choice(
        [
            lambda v: apply(a(v), b(v)),
            lambda v: apply(a(v), number),
            lambda v: apply(number, a(v)),
            lambda v: abs(a(v)),
            lambda v: power(v[place], v[place - 1]),
            lambda v: look_up(a(v)),
            lambda v: (max if isinstance(v[0], int) else aw.maximum)(a(v), b(v), number),
            lambda v: c(v) + a(v),
        ]
    )


def claim(rng, depth):
    if depth and rng.random() < 0.5:
        p, q = claim(rng, depth - 1), claim(rng, depth - 1)
        join = rng.choice([operator.and_, operator.or_, operator.xor, operator.eq])
        return rng.choice(
            [lambda v: join(p(v), q(v)), lambda v: not p(v) if isinstance(v[0], int) else ~p(v)]
        )
    a, b = term(rng, depth), term(rng, 0)
    test = rng.choice([operator.eq, operator.ne, operator.le, operator.lt, operator.ge, operator.gt, None])

    def holds(v):
        try:
            if test is None:
                return a(v) in (-1, 0, 2) if isinstance(v[0], int) else a(v).is_in([-1, 0, 2])
            return test(a(v), b(v))
        except (ZeroDivisionError, IndexError):
            return False

    return holds


@pytest.mark.parametrize("seed", range(400))
def test_a_random_condition_means_what_it_does_on_numbers(seed):
    holds = claim(random.Random(seed), 1 + seed % 3)
    agrees([SMALL] * 3, lambda *v: holds(v), lambda *v: holds(v))
    model = aw.Model()
    v = tuple(model.int_vars(3, SMALL))
    unposted = holds(v)
    assert all(found[unposted] == holds(found[v]) for found in model.solutions())


def test_truncating_division():
    agrees(
        [range(-7, 8), SMALL, range(-7, 8), SMALL],
        lambda x, y, q, r: [aw.quotient(x, y) == q, aw.remainder(x, y) == r],
        lambda x, y, q, r: y != 0 and q == int(x / y) and r == x - y * q,
    )


def test_only_the_chosen_branch_must_be_defined():
    agrees(
        [SMALL, SMALL],
        lambda x, y: aw.if_then_else(y != 0, x // y, 1) == 1,
        lambda x, y: (x // y if y else 1) == 1,
    )


def test_a_sum_is_unchanged_by_those_that_grow_from_it():
    model = aw.Model()
    x, y, z = (model.int_var([value]) for value in (1, 10, 100))
    both = x + y
    sums = [both + z, both - z, both + both, both, sum([x] * 50_000), z + sum([x] * 20)]
    assert model.solve()[sums] == [111, -89, 22, 11, 50_000, 120]


def test_arrays_broadcast_slice_and_reduce():
    model = aw.Model()
    grid = model.int_vars((2, 3), 0, 2)
    weights = np.array([1, 2, 3])
    model.add(grid[0] <= grid[1], grid.sum(axis=0) >= [1, 0, 2], (grid @ weights != 5).all())
    model.add(np.int64(2) * grid.max(axis=1)[0] >= np.minimum(grid[1], 1).sum(), grid.argmax() != 4)

    def accepts(g):
        first = (g[0] <= g[1]).all() and (g.sum(axis=0) >= [1, 0, 2]).all() and (g @ weights != 5).all()
        return first and 2 * g[0].max() >= np.minimum(g[1], 1).sum() and g.argmax() != 4

    grids = (np.reshape(values, (2, 3)) for values in itertools.product(range(3), repeat=6))
    assert sorted(found[grid].tolist() for found in model.solutions()) == [
        g.tolist() for g in grids if accepts(g)
    ]


def test_expressions_index_any_axes():
    model, plain = aw.Model(), np.arange(12).reshape(3, 4) ** 2
    row, columns, table = model.int_var(0, 2), model.int_vars(3, 0, 3), aw.array(plain)
    for found in model.solutions():
        r, cs = found[row], found[columns]
        assert found[table[row, columns[0]]] == plain[r, cs[0]]
        assert found[table[row]].tolist() == plain[r].tolist()
        assert found[table[1:, columns[0]]].tolist() == plain[1:, cs[0]].tolist()
        assert found[table[np.arange(3), columns]].tolist() == plain[np.arange(3), cs].tolist()


def test_an_index_does_not_spill_into_the_next_row():
    agrees(
        [SMALL, SMALL],
        lambda r, c: aw.array([[0, 1], [1, 1]])[r, c] == 1,
        lambda r, c: (r, c) in [(0, 1), (1, 0), (1, 1)],
    )


TRAPS = [
    ("1 if x == y else 0", "c.implies"),
    ("0 <= x <= 5", r"\(0 <= x\) & \(x <= 5\)"),
    ("x == 1 and y == 2", "write &"),
    ("max(x, y)", "arcwise.maximum"),
    ("x in [1, 2]", "is_in"),
    ("x == 1 | y == 2", "bind more tightly"),
    ("0.5 * x", "round"),
    ("x <= np.float64(2)", "round"),
    ("xs @ np.array([0.5, 1.0])", "astype"),
    ("x / 2", "//"),
    ("[4, 5][x]", r"arcwise.array\(costs\)\[x\]"),
    ("0 <= xs <= 1", "all"),
    ("x + other", "another model"),
    ("model.add(other == 1)", "another model"),
    ("model.add(aw.all_different(x, other))", "another model"),
    ("model.minimize(other)", "another model"),
    ("model.solve(assume=other == 1)", "another model"),
    ("model.add(x + y)", "no constraint"),
    ("~aw.all_different(x, y)", "cannot be negated"),
    ("model.int_var(5, 1)", "empty"),
    ("model.int_var(0, 2**70)", "out of range"),
    ("model.int_var(0, 1, 'x')", "two variables"),
    ("model.add(2**70 * x <= 1)", "out of range"),
    ("model.minimize(2**61 * x)", "smaller bounds"),
    ("model.add(aw.all_different(x + y, 2**61 * x + y))", "smaller bounds"),
    ("model.add(aw.table(xs, [[1, 2, 3]]))", "3"),
]


@pytest.mark.parametrize(("code", "advice"), TRAPS)
def test_a_trap_says_what_to_write_at_the_users_line_and_spoils_nothing(code, advice):
    model = aw.Model()
    x, y, xs = model.int_var(0, 4, "x"), model.int_var(0, 4), model.int_vars(2, 0, 1)
    names = {"aw": aw, "np": np, "model": model, "x": x, "y": y, "xs": xs, "other": aw.Model().int_var(0, 4)}
    with pytest.raises(aw.ModelError, match=advice) as caught:
        exec(compile("\n" + code, "mine.py", "exec"), names)
    assert str(caught.value).startswith("mine.py:2: ")
    assert model.count() == 100


def test_numpy_waits_until_it_is_needed():
    import subprocess
    import sys

    code = "import arcwise, sys; m = arcwise.Model(); m.add(m.int_var(0, 1) > 0); m.solve()"
    code += "; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
