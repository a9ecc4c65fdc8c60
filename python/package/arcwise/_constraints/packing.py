"""Bins and rectangles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .._expressions import Constraint
from .._expressions.arguments import integers
from .native import Global, Many, Truths


def bin_packing(bins: Any, sizes: Iterable[int], loads: Any) -> Constraint:
    """Item `i` goes in the bin `bins[i]`, and the sizes in each bin add up to its load."""
    return Global("bin_packing", Many(bins), integers(sizes), Many(loads))


def rectangles(
    xs: Any, ys: Any, widths: Any, heights: Any, *, presences: Any = None, strict: bool = False
) -> Constraint:
    """No two rectangles overlap.

    `presences` has a condition for each, if they are optional. With `strict`, one of no area cannot lie
    inside another either.
    """
    truths = None if presences is None else Truths(presences)
    return Global("rectangles", Many(xs), Many(ys), Many(widths), Many(heights), truths, strict)
