"""Numbers as users give them."""

from __future__ import annotations

import operator
import sys
from typing import Any

from ._errors import ModelError


def is_array(value: object) -> bool:
    """Whether it is a NumPy array. Asking does not import NumPy."""
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray)


def is_truth(value: object) -> bool:
    """Whether it is Python's or NumPy's true or false."""
    numpy = sys.modules.get("numpy")
    return isinstance(value, bool) or (numpy is not None and isinstance(value, numpy.bool_))


def integer(value: Any) -> int:
    """A Python or NumPy integer as an `int`."""
    if type(value) is int:
        return value
    try:
        return int(value) if is_truth(value) else operator.index(value)
    except TypeError:
        pass
    if hasattr(value, "__float__") and not is_array(value):
        raise ModelError(
            f"{value} is a {type(value).__name__}, and models hold only integers. Write round(...) or "
            ".astype(int), after scaling if fractions matter: count cents, or write 3*x <= 2*y for 1.5*x <= y"
        )
    raise ModelError(f"an integer is needed here, not the {type(value).__name__} {value!r:.60}")


def too_large() -> ModelError:
    """The error for a number that the engine cannot take."""
    return ModelError("a number is out of range: values lie within ±(2**62 - 1), and nodes count from 0")
