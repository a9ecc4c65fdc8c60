"""NumPy arrays of expressions. This is imported on first use, since NumPy is slow to import."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ._errors import ModelError
from ._expressions import Expr
from ._expressions.functions import all_of, any_of, arg_max, arg_min, element, maximum, minimum, position
from ._numbers import is_truth

# NumPy would ask each result of these for its truth, or compare expressions.
_PAIRWISE: dict[Any, Callable[..., Any]] = {
    np.equal: operator.eq,
    np.not_equal: operator.ne,
    np.less: operator.lt,
    np.less_equal: operator.le,
    np.greater: operator.gt,
    np.greater_equal: operator.ge,
    np.logical_not: lambda item: not item if is_truth(item) else ~item,
    np.logical_xor: operator.xor,
}
_PAIRWISE[np.invert] = _PAIRWISE[np.logical_not]
_REDUCING: dict[Any, Callable[..., Any]] = {
    np.maximum: maximum,
    np.minimum: minimum,
    np.logical_and: all_of,
    np.logical_or: any_of,
}


def _objects(items: Any) -> Any:
    """A plain array of Python objects, in which numbers cannot overflow."""
    return np.asarray(items, dtype=object)


def _wrap(result: Any) -> Any:
    if not isinstance(result, np.ndarray):
        return result
    return result.view(Array) if result.ndim else result.item()


def each(apply: Callable[..., Any], *arrays: Any) -> Any:
    """Applies a function to each item, with broadcasting."""
    return _wrap(np.frompyfunc(apply, len(arrays), 1)(*map(_objects, arrays)))


def _reduce(apply: Callable[[Any], Any], items: Any, axis: Any, keepdims: bool = False) -> Any:
    axes = tuple(range(items.ndim)) if axis is None else tuple(np.atleast_1d(axis))
    moved = np.moveaxis(_objects(items), axes, range(-len(axes), 0))
    result = np.empty(moved.shape[: moved.ndim - len(axes)], dtype=object)
    for place in np.ndindex(result.shape):
        result[place] = apply(moved[place])
    return _wrap(np.expand_dims(result, axes) if keepdims else result)


def _is_open(index: Any) -> bool:
    """Whether an index has expressions in it."""
    if isinstance(index, list):
        return any(map(_is_open, index))
    return isinstance(index, Expr) or (isinstance(index, np.ndarray) and index.dtype == object)


def _look_up(items: Any, indexes: tuple[Any, ...]) -> Any:
    """`items[indexes]`, where each index is a number, a slice or an expression."""
    part = items[tuple(slice(None) if isinstance(index, Expr) else index for index in indexes)]
    kept = [index for index in indexes if isinstance(index, Expr | slice)]
    chosen = {axis: index for axis, index in enumerate(kept) if isinstance(index, Expr)}
    if not chosen:
        return part
    places = [(position(index, part.shape[axis]), part.shape[axis]) for axis, index in chosen.items()]
    place = functools.reduce(lambda before, own: before * own[1] + own[0], places[1:], places[0][0])
    return _reduce(lambda choices: element(place, choices), part, list(chosen))


class Array(np.ndarray[Any, np.dtype[np.object_]]):
    """A NumPy array of expressions or numbers.

    Operators and comparisons work on each item, with broadcasting. `sum`, `max`, `min`, `all`, `any`,
    `argmax`, `argmin` and `@` give expressions. An index may be an expression, or an array of them.
    """

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        out = options.pop("out", None)
        if method == "reduce" and ufunc in _REDUCING:
            result = _reduce(
                _REDUCING[ufunc], inputs[0], options.get("axis", 0), options.get("keepdims", False)
            )
        elif method == "__call__" and (apply := _PAIRWISE.get(ufunc) or _REDUCING.get(ufunc)):
            result = each(apply, *inputs)
        else:
            result = _wrap(getattr(ufunc, method)(*map(_objects, inputs), **options))
        if out:
            out[0][...] = result
        return out[0] if out else result

    def __eq__(self, other: Any) -> Any:
        return each(operator.eq, self, other)

    def __ne__(self, other: Any) -> Any:
        return each(operator.ne, self, other)

    def __getitem__(self, key: Any) -> Any:
        if type(key) is int:
            return super().__getitem__(key)
        indexes = key if isinstance(key, tuple) else (key,)
        if not any(map(_is_open, indexes)):
            return super().__getitem__(key)
        if any(index is None or index is Ellipsis for index in indexes):
            raise ModelError(
                "beside an expression, an index is a number, a slice or an array; not None or ..."
            )
        items, picks = _objects(self), [_objects(own) for own in indexes if not isinstance(own, slice)]
        if any(pick.ndim for pick in picks) and any(isinstance(own, slice) for own in indexes):
            raise ModelError("slice first, and then index with the array of expressions: a[:, 1:][xs]")

        def pick(*chosen: Any) -> Any:
            rest = iter(chosen)
            return _look_up(items, tuple(own if isinstance(own, slice) else next(rest) for own in indexes))

        together = np.broadcast(*picks)
        found = [pick(*chosen) for chosen in zip(*together.iters, strict=True)]
        return _wrap(_objects(found).reshape(together.shape + np.shape(_objects(found[:1]))[1:]))

    def __bool__(self) -> bool:
        raise ModelError(
            "an array of expressions has no truth value. Add it to the model whole, or write .all() or "
            ".any(); for `0 <= xs <= 5`, write (0 <= xs) & (xs <= 5)"
        )

    def argmax(self, axis: int | None = None, out: None = None) -> Any:  # type: ignore[override]
        """The place of the first greatest item."""
        return _reduce(arg_max, self, axis)

    def argmin(self, axis: int | None = None, out: None = None) -> Any:  # type: ignore[override]
        """The place of the first least item."""
        return _reduce(arg_min, self, axis)

    def implies(self, consequences: Any) -> Any:
        """`Condition.implies` for each item, with broadcasting."""
        return each(lambda premise, consequence: premise.implies(consequence), self, consequences)


def array(items: Any) -> Array:
    """Numbers or expressions as an `Array`, which an expression can index: `array(costs)[x]`."""
    return np.array(items, dtype=object).view(Array)
