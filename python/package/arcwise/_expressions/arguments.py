"""The arguments of functions and global constraints, on their way from the user to the engine."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .._errors import ModelError
from .._numbers import integer, is_array
from .linear import Expr, IntVar, Term, foreign

if TYPE_CHECKING:
    from .._builder import Builder

_LEAVES = (Expr, int)


def flat(items: Any) -> list[Any]:
    """All that is in nested lists, generators and arrays, in order."""
    if type(items) is not list and type(items) is not tuple:
        if is_array(items):
            return list(items.ravel().tolist())
        if isinstance(items, str) or not isinstance(items, Iterable):
            return [items]
    leaves = []
    for item in items:
        if isinstance(item, _LEAVES):
            leaves.append(item)
        else:
            leaves += flat(item)
    return leaves


def operand(item: Any) -> Expr | int:
    """An expression as it is, and any number as an `int`."""
    return item if isinstance(item, Expr) else integer(item)


def operands(items: Any) -> list[Expr | int]:
    """Each of `flat(items)` as an operand."""
    if type(items) is tuple and len(items) == 1:
        items = items[0]
    if type(items) is list or type(items) is tuple:
        # The usual case needs no conversion.
        for item in items:
            if type(item) is not IntVar:
                break
        else:
            return [*items]
    return [operand(item) for item in flat(items)]


def integers(items: Any) -> list[int]:
    """Each of `flat(items)` as an `int`."""
    return [integer(item) for item in flat(items)]


def owner(items: Iterable[Any]) -> Builder | None:
    """The one model of the expressions among `items`, if there are any."""
    model = None
    for item in items:
        if isinstance(item, Expr):
            if model is not None and item._model is not model:
                raise foreign(item)
            model = item._model
    return model


def term(item: Expr | int, model: Builder) -> Term:
    """An operand as the native module takes it."""
    if not isinstance(item, Expr):
        return [], [], item
    if item._model is not model:
        raise foreign(item)
    return item._term()


def places(items: Any, model: Builder) -> list[int]:
    """The place of a variable for each of `flat(items)`."""
    exprs = [item if isinstance(item, Expr) else model.constant(item) for item in flat(items)]
    for expr in exprs:
        if expr._model is not model:
            raise foreign(expr)
    return [expr._index for expr in exprs]


def same_length(**lists: list[Any]) -> None:
    """Raises an error unless the lists are equally long."""
    if len({len(items) for items in lists.values()}) > 1:
        lengths = ", ".join(f"{len(items)} {name}" for name, items in lists.items())
        raise ModelError(f"there are {lengths}; give as many of each")
