"""arcwise behind CPMpy's `SolverInterface`."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any

from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.globalconstraints import DirectConstraint
from cpmpy.expressions.utils import argvals, flatlist
from cpmpy.expressions.variables import _BoolVarImpl, _NumVarImpl, boolvar
from cpmpy.solvers.solver_interface import ExitStatus, SolverInterface, SolverStatus
from cpmpy.transformations.decompose_global import decompose_in_tree, decompose_objective
from cpmpy.transformations.get_variables import get_variables
from cpmpy.transformations.normalize import toplevel_list
from cpmpy.transformations.safening import no_partial_functions, safen_objective

import arcwise as aw

from ._globals import GLOBALS
from ._translation import CONDITIONS, FUNCTIONS, Translation


def _check_time(time_limit: float | None) -> None:
    if time_limit is not None and time_limit <= 0:
        raise ValueError("Time limit must be positive")


def _is_conditional_global(constraint: Any) -> bool:
    return constraint.name == "->" and getattr(constraint.args[1], "name", None) in GLOBALS


class CPM_arcwise(SolverInterface):  # type: ignore[misc]
    """arcwise as a CPMpy solver.

    `solve` and `solveAll` take the options of `arcwise.Model.solve`, such as `threads` and `seed`. Calls with
    `assumptions`, and repeated calls with no objective, keep what they learn. `native_model` is the
    `arcwise.Model`, and a `DirectConstraint` names a function of `arcwise`, such as `"bin_packing"`.
    """

    supported_global_constraints = frozenset({*FUNCTIONS, *CONDITIONS, *GLOBALS})
    supported_reified_global_constraints = frozenset(CONDITIONS)

    @staticmethod
    def supported() -> bool:
        """It always is."""
        return True

    @classmethod
    def version(cls) -> str:
        """The version of arcwise."""
        return aw.__version__

    def __init__(self, cpm_model: Any = None, subsolver: None = None) -> None:
        super().__init__(name="arcwise", subsolver=subsolver)
        self._model = aw.Model()
        self._ours = Translation(self._model, self._varmap)
        self._session: aw.Session | None = None
        self._objective: tuple[aw.Expr, bool] | None = None
        self._has_run = False
        # The latest call's assumptions as CPMpy's, by ours, and whether the session answered it.
        self._assumed: dict[aw.Condition, Any] | None = None
        self._has_core = False
        if cpm_model is not None:
            self.add(cpm_model.constraints)
            if cpm_model.objective_ is not None:
                self.objective(cpm_model.objective_, cpm_model.objective_is_min)

    @property
    def native_model(self) -> aw.Model:
        """The model that it has built."""
        return self._model

    def solver_var(self, cpm_var: Any) -> Any:
        """Our variable for one of CPMpy's. A number stays as it is."""
        return self._ours(cpm_var) if hasattr(cpm_var, "name") else cpm_var

    def _decompose(self, constraints: list[Any]) -> list[Any]:
        supported, reified = self.supported_global_constraints, self.supported_reified_global_constraints
        return list(decompose_in_tree(constraints, supported, reified, csemap=self._csemap))

    def transform(self, cpm_expr: Any) -> list[Any]:
        """The constraints with total functions, and without the globals that we lack or cannot reify."""
        plain, conditional = [], []
        for constraint in no_partial_functions(toplevel_list(cpm_expr)):
            if not _is_conditional_global(constraint):
                plain.append(constraint)
                continue
            premise, (consequence, *definitions) = constraint.args[0], self._decompose([constraint.args[1]])
            if not isinstance(premise, _BoolVarImpl):
                truth = boolvar()
                plain.append(premise == truth)
                premise = truth
            conditional += [premise.implies(consequence), *definitions]
        return self._decompose(plain) + conditional

    def _translate(self, constraint: Any) -> Any:
        if isinstance(constraint, DirectConstraint):
            return constraint.callSolver(self, aw)
        if _is_conditional_global(constraint):
            return self._ours(constraint.args[0]).implies(self._translate(constraint.args[1]))
        if constraint.name not in GLOBALS:
            return self._ours(constraint)
        native = GLOBALS[constraint.name](constraint, self._ours)
        if native is not None:
            return native
        parts, definitions = constraint.decompose()
        self._model.add(map(self._translate, self.transform(definitions)))
        # As one condition, the parts leave their own definitions outside any premise of this constraint.
        truth = boolvar()
        self._model.add(
            map(self._translate, self.transform([truth.implies(part) for part in flatlist(parts)]))
        )
        return self._ours(truth)

    def add(self, cpm_expr: Any) -> CPM_arcwise:
        """Adds constraints."""
        get_variables(cpm_expr, collect=self.user_vars)
        self._model.add(map(self._translate, self.transform(cpm_expr)))
        return self

    __add__ = add

    def objective(self, expr: Any, minimize: bool = True) -> None:
        """Sets the objective, in place of any earlier one."""
        if type(expr).__name__ == "FloatSum":
            raise NotSupportedError("arcwise has only integer objectives; scale the weights and round them")
        get_variables(expr, collect=self.user_vars)
        if hasattr(expr, "name"):
            expr, safeguards = safen_objective(expr)
            supported, reified = self.supported_global_constraints, self.supported_reified_global_constraints
            expr, definitions = decompose_objective(expr, supported, reified, self._csemap)
            self._model.add(map(self._translate, self.transform([safeguards, definitions])))
        self._objective = (self._ours(expr), minimize)
        self._aim()

    def _aim(self) -> None:
        if self._objective is not None:
            (self._model.minimize if self._objective[1] else self._model.maximize)(self._objective[0])

    def has_objective(self) -> bool:
        """Whether it has an objective."""
        return self._objective is not None

    def solution_hint(self, cpm_vars: Any, vals: Any) -> None:
        """Suggests values to start from, in place of any earlier hint."""
        cpm_vars, vals = flatlist([cpm_vars]), flatlist([vals])
        assert len(cpm_vars) == len(vals), "Variables and values must have the same size for hinting"
        self._model.hint(self._ours(cpm_vars), vals)

    def _shown(self) -> list[tuple[_NumVarImpl, aw.Expr]]:
        # By name, so that a search does not depend on the order of a set.
        return [(var, self._ours(var)) for var in sorted(self.user_vars, key=lambda var: var.name)]

    def _current_session(self) -> aw.Session:
        self._session = self._session or aw.Session(self._model)
        return self._session

    def _finish(self, status: Any, start: float) -> None:
        self.cpm_status = SolverStatus(self.name)
        self.cpm_status.exitstatus = status
        self.cpm_status.runtime = self.cpm_status.solve_time = time.perf_counter() - start

    def solve(
        self,
        time_limit: float | None = None,
        assumptions: Iterable[Any] | None = None,
        display: Any = None,
        **options: Any,
    ) -> bool:
        """Searches, and says whether it found a solution. `display` is shown for each better one."""
        _check_time(time_limit)
        start = time.perf_counter()
        assumed = {self._ours(literal): literal for literal in (() if assumptions is None else assumptions)}
        get_variables(list(assumed.values()), collect=self.user_vars)
        shown = self._shown()

        def show(solution: aw.Solution) -> None:
            _fill(shown, solution)
            self.objective_value_ = solution.objective
            _show(display)

        is_repeated = assumptions is not None or (self._has_run and self._objective is None)
        self._has_core = is_repeated and display is None and not options
        self._assumed, self._has_run = None if assumptions is None else assumed, True
        if self._has_core:
            result = self._current_session().solve(assume=list(assumed), timeout=time_limit)
        else:
            callback = None if display is None else show
            result = self._model.solve(
                timeout=time_limit, assume=list(assumed), on_solution=callback, **options
            )
        _fill(shown, result.solution)
        self.objective_value_ = result.objective
        statuses = {
            "optimal": ExitStatus.OPTIMAL if self._objective else ExitStatus.FEASIBLE,
            "impossible": ExitStatus.UNSATISFIABLE,
            "unknown": ExitStatus.UNKNOWN,
        }
        self._finish(statuses.get(result.status, ExitStatus.FEASIBLE), start)
        return bool(result)

    def get_core(self) -> list[Any]:
        """After a call with assumptions found no solution: some of them that cannot all hold."""
        assert self._assumed is not None, "get_core() needs a call of solve(assumptions=[...])"
        assert self.cpm_status.exitstatus == ExitStatus.UNSATISFIABLE, (
            "get_core() needs an unsatisfiable call"
        )
        if not self._has_core:
            self._has_core = not self._current_session().solve(assume=list(self._assumed))
        return [self._assumed[own] for own in self._current_session().core()]

    @classmethod
    def mus_native(cls, soft: Any, hard: Any = ()) -> list[Any]:
        """A minimal set of the `soft` constraints that contradict each other and the `hard` ones."""
        solver, soft = cls(), toplevel_list(soft, merge_and=False)
        switches = [boolvar() for _ in soft]
        solver.add(
            [hard, [switch.implies(constraint) for switch, constraint in zip(switches, soft, strict=True)]]
        )
        assumed = dict(zip(solver._ours(switches), soft, strict=True))
        blamed = solver._model.diagnose(assume=list(assumed))
        assert blamed is not None, "MUS: model must be UNSAT"
        return [assumed[own] for own in blamed]

    def solveAll(
        self,
        display: Any = None,
        time_limit: float | None = None,
        solution_limit: int | None = None,
        call_from_model: bool = False,
        **options: Any,
    ) -> int:
        """Counts and shows every solution, or every optimal one. It adds no constraint."""
        _check_time(time_limit)
        start, shown, optimum = time.perf_counter(), self._shown(), []
        if self._objective is not None:
            self.solve(time_limit, **options)
            if self.cpm_status.exitstatus != ExitStatus.OPTIMAL:
                return 0
            optimum = [self._objective[0] == self.objective_value_]
            time_limit = time_limit and max(0, time_limit - (time.perf_counter() - start))
        self._model.clear_objectives()
        try:
            distinct_on = [own for _, own in shown]
            solutions = self._model.solutions(
                timeout=time_limit, limit=solution_limit, assume=optimum, distinct_on=distinct_on, **options
            )
        finally:
            self._aim()
        found, last, is_complete = 0, None, True
        try:
            for last in solutions:
                found += 1
                if display is not None:
                    _fill(shown, last)
                    _show(display)
        except aw.SearchStopped:
            is_complete = False
        _fill(shown, last)
        if is_complete and found != solution_limit:
            self._finish(ExitStatus.OPTIMAL if found else ExitStatus.UNSATISFIABLE, start)
        else:
            self._finish(ExitStatus.FEASIBLE if found else ExitStatus.UNKNOWN, start)
        return found


def _fill(shown: list[tuple[_NumVarImpl, aw.Expr]], solution: aw.Solution | None) -> None:
    for var, own in shown:
        var._value = None if solution is None else solution[own]


def _show(display: Any) -> None:
    if callable(display):
        display()
    else:
        print(argvals(display))
