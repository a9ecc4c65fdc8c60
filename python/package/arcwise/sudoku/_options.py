"""The options of a search."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from .. import _native
from .._searching.options import check
from ._puzzle import names


class SolverOptions(TypedDict, total=False):
    """How to search, with the names that the command's options take."""

    timeout: float | None
    """Seconds for each puzzle, after which there is a `TimeoutError`."""
    strategy: str
    """Such as `"kernel"`, `"rules"`, `"mac"`, `"learning"` or `"dlx"`."""
    rules: str | Iterable[str]
    """The techniques that `"rules"` and `"learning"` infer with."""
    order: str
    """The cell to guess at, such as `"input"` or `"smallest-domain"`."""
    simd: str
    """`"avx512"`, `"avx2"` or `"portable"`."""


def solver(options: Mapping[str, Any]) -> _native.Solver:
    """A native solver with these options."""
    check(options, SolverOptions.__optional_keys__)
    get = options.get
    return _native.Solver(get("timeout"), get("strategy"), listed(get("rules")), get("order"), get("simd"))


def listed(rules: str | Iterable[str] | None) -> str | None:
    """Techniques as the native module takes them."""
    return None if rules is None else ",".join(names(rules))


def thread_count(threads: int | None) -> int:
    """The threads that were asked for, or else one for each core that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not 1 <= threads <= 1024:
        raise ValueError(f"`threads` is from 1 to 1024, not {threads}")
    return threads
