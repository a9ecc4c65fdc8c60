"""Expressions. They change a model only when a constraint on them is added.

Each operator of `linear.Expr` builds one of its subclasses, so these modules import each other.
"""

# isort: off
from .linear import Expr, IntVar, Operand, Sum, foreign
from .conditions import BoolVar, Condition, Constraint, Literal, Scope, post

__all__ = [
    "BoolVar",
    "Condition",
    "Constraint",
    "Expr",
    "IntVar",
    "Literal",
    "Operand",
    "Scope",
    "Sum",
    "foreign",
    "post",
]
