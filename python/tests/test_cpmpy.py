import itertools

import cpmpy as cp
import pytest
from arcwise.cpmpy import CPM_arcwise
from cpmpy.expressions.utils import argval
from cpmpy.solvers.solver_interface import ExitStatus
from cpmpy.tools.explain import marco, mus, mus_native, optimal_mus

x, b = cp.intvar(-1, 2, shape=3, name="x"), cp.boolvar(name="b")
RULES = [
    cp.AllDifferent(x[0] + 1, x[1], 1),
    cp.AllDifferentExcept0(x),
    cp.Circuit(x),
    cp.Inverse(x[:2], [x[2], 1 - x[2]]),
    cp.Table(x[:2], [[0, 1], [2, 2]]),
    cp.NegativeTable(x[:2], [[0, 1]]),
    cp.Regular(x, [("a", 0, "a"), ("a", 1, "b"), ("b", 0, "a")], "a", ["a"]),
    cp.GlobalCardinalityCount(x[:2], [0, 1], [x[2], 1], closed=True),
    cp.GlobalCardinalityCount(x[:2], [1, 1], [x[2], 1]),
    cp.Precedence(x, [2, 0]),
    cp.Cumulative([x[0], 0], [x[1], 2], demand=[x[2], 1], capacity=2),
    cp.CumulativeOptional([x[0], 0], [x[1], 2], demand=[x[2], 1], capacity=2, is_present=[b, True]),
    cp.NoOverlap([x[0], 0], [x[1], 1], [x[2], 1]),
    cp.LexLess(x[:2], x[1:]),
    cp.IncreasingStrict(x),
    cp.Xor([x[0] > 0, x[1] == x[2], b]),
    x[0] // x[1] == x[2],
    x[0] % x[1] != x[2],
    cp.cpm_array([2, 0])[x[0]] <= cp.NValue(x) - cp.Count(x, 1),
]


@pytest.mark.parametrize("rule", RULES, ids=str)
@pytest.mark.parametrize(
    "context", [lambda c: c, lambda c: ~c, b.implies, lambda c: c == b, (x[0] > 0).implies]
)
def test_a_rule_has_the_solutions_that_cpmpy_evaluates_as_true(rule, context):
    constraint, variables, expected, found = context(rule), [*x, b], [], []
    for values in itertools.product(range(-1, 3), range(-1, 3), range(-1, 3), (False, True)):
        for var, value in zip(variables, values, strict=True):
            var._value = value
        expected += [values] * bool(argval(constraint))
    solver = CPM_arcwise(cp.Model(constraint, cp.sum(variables) > -9))
    solver.solveAll(lambda: found.append(tuple(var.value() for var in variables)))
    assert sorted(found) == expected


def test_it_grows_and_changes_its_objective():
    solver = cp.SolverLookup.get("arcwise", cp.Model(cp.AllDifferent(x), maximize=cp.sum(x)))
    assert solver.solve() and solver.objective_value() == 3 and solver.solveAll() == 6
    solver += b.implies(x[0] == -1)
    assert solver.solve(assumptions=[b]) and solver.objective_value() == 2
    solver.minimize(x[0] * x[1])
    assert solver.solve(assumptions=[~b]) and solver.objective_value() == -2
    solver += x[0] > 0
    for options in ({}, {"seed": 1}):
        assert not solver.solve(assumptions=[cp.boolvar(), b], **options)
        assert list(map(str, solver.get_core())) == ["b"] and x[0].value() is None
    assert solver.status().exitstatus == ExitStatus.UNSATISFIABLE


def test_a_hint_is_followed():
    solver = CPM_arcwise(cp.Model(cp.AllDifferent(x)))
    for values in ([2, -1, 1], [0, 2, -1]):
        solver.solution_hint(x, values)
        assert solver.solve() and x.value().tolist() == values


def test_explanation_tools():
    soft = [cp.AllDifferent(x), x[0] == 1, x[2] > 0, x[1] == 1]
    expected = {str(soft[place]) for place in (0, 1, 3)}
    assert set(map(str, mus(soft, solver="arcwise"))) == expected
    assert set(map(str, mus_native(soft, solver="arcwise"))) == expected
    assert set(map(str, optimal_mus(soft, solver="arcwise", hs_solver="arcwise"))) == expected
    assert sorted(kind for kind, _ in marco(soft, solver="arcwise", map_solver="arcwise")) == ["MCS"] * 3 + [
        "MUS"
    ]
