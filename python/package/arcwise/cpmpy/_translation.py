"""CPMpy's expressions as ours. Both nest freely, so nothing has to be flattened."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from cpmpy.expressions.core import BoolVal, Expression
from cpmpy.expressions.variables import NegBoolView, _NumVarImpl

import arcwise as aw

from .._expressions.functions import element
from .._numbers import integer, is_array, is_truth


def _ordered(test: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *items: aw.all_of(True, *map(test, items, items[1:]))


# CPMpy's name for each, and ours of its arguments. None of these is decomposed, wherever it stands.
FUNCTIONS: dict[str, Any] = {
    "min": aw.minimum,
    "max": aw.maximum,
    "abs": abs,
    "mul": operator.mul,
    "div": aw.quotient,
    "mod": aw.remainder,
    "pow": operator.pow,
    "element": lambda items, index: element(index, items),
    "count": aw.occurrences,
    "nvalue": lambda *items: aw.distinct_count(items),
}
CONDITIONS: dict[str, Any] = {
    "xor": aw.parity,
    "indomain": lambda item, values: item.is_in(values),
    "ite": lambda truth, yes, no: truth.implies(yes) & (truth | no),
    "allequal": _ordered(operator.eq),
    "increasing": _ordered(operator.le),
    "decreasing": _ordered(operator.ge),
    "strictly_increasing": _ordered(operator.lt),
    "strictly_decreasing": _ordered(operator.gt),
}
_OPERATORS: dict[str, Callable[..., Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    "<": operator.lt,
    ">=": operator.ge,
    ">": operator.gt,
    "and": aw.all_of,
    "or": aw.any_of,
    "not": operator.invert,
    "->": lambda premise, consequence: premise.implies(consequence),
    "sum": lambda *items: sum(items),
    "wsum": lambda weights, items: sum(map(operator.mul, items, weights)),
    "sub": operator.sub,
    "-": operator.neg,
    **CONDITIONS,
}
# The place of an argument that is a list of plain numbers.
_NUMBERS = {"wsum": 0, "indomain": 1}


class Translation:
    """Makes a variable of `model` for each of CPMpy's, and one expression for each distinct function."""

    def __init__(self, model: aw.Model, variables: dict[str, aw.IntVar]) -> None:
        self._model, self._variables = model, variables
        self._functions: dict[tuple[Any, ...], tuple[aw.Expr, list[Any]]] = {}
        self._constants: dict[int, aw.Expr] = {}

    def __call__(self, item: Any) -> Any:
        """An expression, a number, or a list of them."""
        if isinstance(item, _NumVarImpl):
            return ~self(item._bv) if isinstance(item, NegBoolView) else self._variable(item)
        if isinstance(item, BoolVal) or is_truth(item):
            return self._model.constant(1) == int(bool(item))
        if isinstance(item, list | tuple) or is_array(item):
            return [self(own) for own in item]
        if isinstance(item, Expression):
            return self._compound(item)
        value = integer(item)
        return self._constants.setdefault(value, self._model.constant(value))

    def _variable(self, var: Any) -> aw.IntVar:
        own = self._variables.get(var.name)
        if own is None:
            own = self._model.bool_var() if var.is_bool() else self._model.int_var(var.lb, var.ub)
            self._variables[var.name] = own
        return own

    def _compound(self, expr: Any) -> Any:
        plain = _NUMBERS.get(expr.name)
        arguments = [own if place == plain else self(own) for place, own in enumerate(expr.args)]
        if expr.name in _OPERATORS:
            return _OPERATORS[expr.name](*arguments)
        if expr.name not in FUNCTIONS:
            raise NotImplementedError(f"arcwise cannot translate {expr}")
        # The arguments are kept, so that their identities stay theirs.
        key = (expr.name, *(tuple(map(id, own)) if isinstance(own, list) else id(own) for own in arguments))
        if key not in self._functions:
            self._functions[key] = (FUNCTIONS[expr.name](*arguments), arguments)
        return self._functions[key][0]
