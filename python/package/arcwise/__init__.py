"""A constraint solver over integers, with room for your own rules. Start with `Model`.

`arcwise.sudoku` is the Sudoku library, `arcwise.cpmpy` a back end for CPMpy, and `arcwise.dask` spreads
work over many machines.
"""

from typing import TYPE_CHECKING, Any

from ._constraints.general import (
    all_different,
    at_most_one,
    binary,
    cardinality,
    combination,
    distinct_sum,
    domain_consistent,
    exactly_one,
    increasing,
    inverse,
    lex_less,
    lex_less_or_equal,
    regular,
    table,
    value_precedence,
)
from ._constraints.graphs import arc_circuit, circuit, connected, reachable, routes, simple_path, tree
from ._constraints.packing import bin_packing, rectangles
from ._constraints.scheduling import Interval, alternative, cumulative, disjunctive, reservoir, span
from ._errors import Conflict, ModelError, ModelWarning, SearchStopped
from ._expressions import BoolVar, Condition, Constraint, Expr, IntVar
from ._expressions.arithmetic import quotient, remainder
from ._expressions.functions import (
    all_of,
    any_of,
    arg_max,
    arg_min,
    distinct_count,
    if_then_else,
    maximum,
    minimum,
    occurrences,
    parity,
)
from ._harness import check_constraint
from ._model import Model
from ._native import VERSION as _VERSION
from ._searching.comparison import Comparison, compare
from ._searching.options import Branch, Limits, SearchOptions
from ._searching.results import Result, Solution, Statistics, Update
from ._searching.rules import Brancher, DeadEnd, Domains, Propagator
from ._searching.session import Session
from ._sets import IntSet

__version__ = _VERSION

if TYPE_CHECKING:
    from ._arrays import Array, array
else:

    def __getattr__(name: str) -> Any:
        # These wait until they are used, since NumPy is slow to import.
        import importlib

        if name in ("Array", "array"):
            return getattr(importlib.import_module("._arrays", __name__), name)
        if name == "sudoku":
            return importlib.import_module(".sudoku", __name__)
        raise AttributeError(f"module 'arcwise' has no attribute {name!r}")


__all__ = [
    "Array",
    "BoolVar",
    "Branch",
    "Brancher",
    "Comparison",
    "Condition",
    "Conflict",
    "Constraint",
    "DeadEnd",
    "Domains",
    "Expr",
    "IntSet",
    "IntVar",
    "Interval",
    "Limits",
    "Model",
    "ModelError",
    "ModelWarning",
    "Propagator",
    "Result",
    "SearchOptions",
    "SearchStopped",
    "Session",
    "Solution",
    "Statistics",
    "Update",
    "all_different",
    "all_of",
    "alternative",
    "any_of",
    "arc_circuit",
    "arg_max",
    "arg_min",
    "array",
    "at_most_one",
    "bin_packing",
    "binary",
    "cardinality",
    "check_constraint",
    "circuit",
    "combination",
    "compare",
    "connected",
    "cumulative",
    "disjunctive",
    "distinct_count",
    "distinct_sum",
    "domain_consistent",
    "exactly_one",
    "if_then_else",
    "increasing",
    "inverse",
    "lex_less",
    "lex_less_or_equal",
    "maximum",
    "minimum",
    "occurrences",
    "parity",
    "quotient",
    "reachable",
    "rectangles",
    "regular",
    "remainder",
    "reservoir",
    "routes",
    "simple_path",
    "span",
    "table",
    "tree",
    "value_precedence",
]
