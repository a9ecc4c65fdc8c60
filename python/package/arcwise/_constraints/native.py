"""A constraint that the engine knows by name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .._errors import ModelWarning, warn
from .._expressions import Constraint, Expr, IntVar, Scope, post
from .._expressions.arguments import flat, operand, operands, term
from .._expressions.conditions import condition

if TYPE_CHECKING:
    from .._builder import Builder


class One:
    """An argument that is an expression or a number."""

    __slots__ = ("items",)

    def __init__(self, item: Any) -> None:
        self.items = [operand(item)]

    def lower(self, model: Builder) -> Any:
        """It as the native module takes it."""
        return term(self.items[0], model)


class Many(One):
    """An argument that is a list of expressions or numbers."""

    __slots__ = ()

    def __init__(self, items: Any) -> None:
        self.items = operands(items)

    def lower(self, model: Builder) -> Any:
        """It as the native module takes it."""
        return [
            item._index if type(item) is IntVar and item._model is model else term(item, model)
            for item in self.items
        ]


class Truths(One):
    """An argument that is a list of conditions."""

    __slots__ = ()

    def __init__(self, items: Iterable[Any]) -> None:
        self.items = flat(items)

    def lower(self, model: Builder) -> Any:
        """It as the native module takes it."""
        return [condition(item, model)._literal() for item in self.items]


class Global(Constraint):
    """Its kind and arguments are those of `src/engine/constraints.rs`."""

    __slots__ = ("_arguments", "_kind")

    def __init__(self, kind: str, *arguments: Any) -> None:
        self._kind, self._arguments = kind, arguments

    def _post(self, model: Builder, scope: Scope) -> None:
        lowered = []
        for own in self._arguments:
            lowered.append(own.lower(model) if isinstance(own, One) else own)
        for message in model._native.post(self._kind, tuple(lowered), scope):
            warn(ModelWarning(message))
        if model._has_partial:
            items = (item for own in self._arguments if isinstance(own, One) for item in own.items)
            post([item._needs() for item in items if isinstance(item, Expr)], model, scope)

    def __repr__(self) -> str:
        shown = (own.items if isinstance(own, One) else own for own in self._arguments)
        return f"{self._kind}({', '.join(f'{own!r:.200}' for own in shown)})"
