"""Many questions about one model, which keep what was learnt."""

from __future__ import annotations

import time
import weakref
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Unpack

from .. import _native
from .._errors import ModelError, SearchStopped
from .._expressions.arguments import flat, places
from .._sets import IntSet
from . import options as settings
from .options import Limits
from .results import Result, Solution, Statistics
from .rules import install

if TYPE_CHECKING:
    from .._builder import Builder

_READING = frozenset({"bounds", "copy", "domain", "places", "text", "to_json"})


class _Recorder:
    """Stands in for a native model, and tells its sessions of each change, for them to make too."""

    def __init__(self, native: _native.Model) -> None:
        self._native = native
        self.sessions: weakref.WeakSet[Session] = weakref.WeakSet()

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._native, name)

        def change(*arguments: Any) -> Any:
            result = method(*arguments)
            for session in self.sessions:
                session._changes.append((name, arguments))
            return result

        setattr(self, name, method if name in _READING else change)
        return getattr(self, name)


class Session:
    """Answers one question after another about a model, and keeps what it learns.

    It follows the model as that grows. `assume` takes conditions that hold for one question alone.
    A question that a limit or Ctrl-C has stopped goes on from there if it is asked again.
    """

    def __init__(self, model: Builder, *, branch: Any = (), seed: int = 0) -> None:
        self._model, self._method = model, settings.method(model, {"branch": branch, "seed": seed})
        self._native: _native.Session | None = None
        self._changes: list[tuple[str, tuple[Any, ...]]] = []
        self._installed = 0
        self._switches: dict[str, bool] = {}
        self._assumed: list[Any] = []
        recorder: Any = model._native if isinstance(model._native, _Recorder) else _Recorder(model._native)
        recorder.sessions.add(self)
        model._native = recorder

    def _current(self) -> _native.Session:
        changes, propagators = self._changes, self._model._propagators[self._installed :]
        self._changes, self._installed = [], len(self._model._propagators)

        def repeat(lent: _native.Model) -> None:
            for name, arguments in changes:
                getattr(lent, name)(*arguments)
            install(lent, propagators)

        # It is put back only when it is whole.
        native, self._native = self._native, None
        if native is None:
            native = _native.Session(settings.snapshot(self._model), self._method)
            for name, on in self._switches.items():
                native.switch(name, on)
        elif changes or propagators:
            native.extend(repeat)
        self._native = native
        return native

    def _ask(
        self, assume: Any, limits: Mapping[str, Any], question: Callable[..., Any], *arguments: Any
    ) -> Any:
        settings.check(limits, Limits.__optional_keys__)
        self._assumed = flat(assume)
        literals, native = settings.literals(self._model, self._assumed), self._current()
        native.assume(literals)
        try:
            return question(native, settings.budget(limits), *arguments)
        except (SearchStopped, KeyboardInterrupt):
            raise
        except BaseException:
            # A propagator that raised has failed its node, so what was learnt from that is wrong.
            self._native = None
            raise

    def _premises(self, blamed: list[str | int]) -> list[Any]:
        return [own if isinstance(own, str) else self._assumed[own] for own in blamed]

    def switch(self, name: str, on: bool) -> None:
        """Switches the constraints of one name on or off."""
        if not self._current().switch(name, on):
            raise ModelError(f"no constraint is named {name!r}; write model.add(..., name={name!r})")
        self._switches[name] = on

    def solve(self, *, assume: Any = (), **limits: Unpack[Limits]) -> Result:
        """As `Model.solve`. If there is no solution, `core` says why. The statistics are of all calls."""
        start = time.perf_counter()
        found, stopped, effort = self._ask(assume, limits, _native.Session.solve)
        solution = found and Solution(self._model, *found)
        bound = solution.objective if solution and not stopped else None
        return Result(solution, stopped, bound, Statistics(*effort), time.perf_counter() - start)

    def sample(self, seed: int, *, assume: Any = (), **limits: Unpack[Limits]) -> Solution | None:
        """A solution drawn at random. Seeds give varied ones, but not each with equal chances."""
        found = self._ask(assume, limits, _native.Session.sample, seed)
        return None if found is None else Solution(self._model, *found)

    def _values(self, variables: Any, assume: Any, limits: Limits, is_exact: bool) -> list[IntSet] | None:
        sets = self._ask(assume, limits, _native.Session.values, places(variables, self._model), is_exact)
        return None if sets is None else [IntSet._of(runs) for runs in sets]

    def propagate(self, variables: Any, *, assume: Any = (), **limits: Unpack[Limits]) -> list[IntSet] | None:
        """The values that propagation leaves each variable, with no search, or `None` at a conflict."""
        return self._values(variables, assume, limits, False)

    def possible_values(
        self, variables: Any, *, assume: Any = (), **limits: Unpack[Limits]
    ) -> list[IntSet] | None:
        """Exactly the values that each variable takes in some solution, or `None` if there is none."""
        return self._values(variables, assume, limits, True)

    def core(self) -> list[Any]:
        """After a question found no solution: names and assumed conditions that cannot all hold.

        It comes at no cost, but may have more than it needs.
        """
        return [] if self._native is None else self._premises(self._native.core())

    def diagnose(self, *, assume: Any = (), **limits: Unpack[Limits]) -> list[Any] | None:
        """As `Model.diagnose`, of the constraints that are switched on."""
        blamed = self._ask(assume, limits, _native.Session.diagnose)
        return None if blamed is None else self._premises(blamed)

    def fewest_to_drop(self, *, assume: Any = (), **limits: Unpack[Limits]) -> list[str] | None:
        """As few names as must be switched off for there to be a solution, or `None` if all would not do."""
        names: list[str] | None = self._ask(assume, limits, _native.Session.fewest_to_drop)
        return names
