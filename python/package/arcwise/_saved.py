"""Models as JSON, in the engine's format."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import ModelError
from ._expressions import BoolVar, Expr, IntVar

if TYPE_CHECKING:
    from ._builder import Builder


def write(model: Builder) -> str:
    """The text of a model."""
    if model._propagators:
        name = type(model._propagators[0][0]).__name__
        raise ModelError(
            f"{name} is Python code, which JSON cannot hold; add it after loading, or use pickle"
        )
    copy = model._native.copy()
    copy.hide(model._helpers)
    return copy.to_json()


def read(model: Builder, text: str) -> None:
    """Fills an empty model from a text."""
    import json

    model._native = _native.Model.from_json(text, None)
    document = json.loads(text.removeprefix("\ufeff"))
    variables = document.get("variables", [])

    def view(written: Any, name: str | None = None) -> Expr:
        sign, index, offset = written if isinstance(written, list) else (1, written, 0)
        is_plain = (sign, offset) == (1, 0)
        var = (BoolVar if variables[index]["domain"] == [[0, 1]] else IntVar)(
            model, index, name if is_plain else None
        )
        return var if is_plain else sign * var + offset

    model._named = {name: view(written, name) for name, written in document.get("names", [])}
    model._declared = [
        range(index, index + 1) for index, own in enumerate(variables) if not own.get("derived")
    ]
    model._hidden = {index for index, own in enumerate(variables) if own.get("hidden")}
    aims = (aim for objective in document.get("objectives", []) for aim in objective.items())
    model._objectives = [(view(written), goal == "maximize") for goal, written in aims]
