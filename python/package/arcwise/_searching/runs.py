"""One search, which runs on a thread of its own while the caller's takes its news."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .. import _native
from .._errors import SearchStopped
from . import options as settings
from .results import Result, Solution, Statistics, Update

if TYPE_CHECKING:
    from .._builder import Builder


class _Run:
    def __init__(self, model: Builder, options: Mapping[str, Any], goal: str, observes: bool = False) -> None:
        settings.check(options, settings.SearchOptions.__optional_keys__)
        method, assumed = settings.method(model, options), settings.literals(model, options.get("assume", ()))
        self._calls_back = bool(model._propagators) or any(adapter for _, _, adapter in method.stages)
        self.inbox: list[tuple[str, Any]] = []
        self.native = _native.Run(
            settings.snapshot(model), method, settings.budget(options), assumed, goal, observes
        )

    def peek(self) -> tuple[str, Any]:
        if not self.inbox:
            self.native.receive(self.inbox)
        return self.inbox[0]

    def close(self) -> None:
        # The user's code must not run on behind the caller's back. At exit, it cannot run at all.
        if self._calls_back and not sys.is_finalizing():
            self.native.close()
        self.native.cancel()


def solve(
    model: Builder,
    options: Mapping[str, Any],
    on_solution: Callable[[Solution], object] | None,
    on_update: Callable[[Update], object] | None,
    log: bool | Callable[[str], object],
) -> Result:
    """See `Model.solve`."""
    say = (lambda line: print(line, flush=True)) if log is True else log
    start, best, cause = time.perf_counter(), None, None
    run = _Run(model, options, "best", bool(say or on_update))
    try:
        while True:
            try:
                kind, news = run.peek()
                if kind == "end":
                    break
                if kind == "solution":
                    best = Solution(model, *news)
                    stops = not cause and on_solution and on_solution(best)
                else:
                    update = Update(news[0], news[1], news[2], news[3], news[4], time.perf_counter() - start)
                    if say and not cause:
                        say(str(update))
                    stops = not cause and on_update and on_update(update)
                run.inbox.clear()
                if stops is True:
                    cause = "callback"
                    run.native.cancel()
            except KeyboardInterrupt:
                if best is None or cause:
                    raise
                cause = "interrupted"
                run.native.cancel()
    finally:
        run.close()
    stopped, _, bound, effort = news
    result = Result(
        best, stopped and (cause or stopped), bound, Statistics(*effort), time.perf_counter() - start
    )
    if say:
        say(f"{result.seconds:8.2f} s  {result.status} after {result.statistics.nodes} nodes")
    return result


def solutions(model: Builder, options: Mapping[str, Any]) -> Iterator[Solution]:
    """See `Model.solutions`."""
    run = _Run(model, options, "all")

    def each() -> Iterator[Solution]:
        found = 0
        try:
            while (news := run.peek())[0] != "end":
                run.inbox.clear()
                found += 1
                yield Solution(model, *news[1])
        finally:
            run.close()
        if news[1][0] not in (None, "limit"):
            raise SearchStopped(news[1][0], found)

    return each()


def count(model: Builder, options: Mapping[str, Any]) -> int:
    """See `Model.count`."""
    run = _Run(model, options, "count")
    try:
        stopped, found, _, _ = run.peek()[1]
    finally:
        run.close()
    if stopped not in (None, "limit"):
        raise SearchStopped(stopped, found)
    return int(found)
