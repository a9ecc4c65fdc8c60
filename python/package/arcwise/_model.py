"""A model, with the ways to search and keep it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Unpack

from . import _native, _saved
from ._builder import Builder
from ._searching import runs
from ._searching.session import Session

if TYPE_CHECKING:
    from ._searching.options import Limits, SearchOptions
    from ._searching.results import Result, Solution, Update


class Model(Builder):
    """Variables, the constraints on them, and perhaps objectives.

    >>> model = Model()
    >>> x, y = model.int_var(0, 9), model.int_var(0, 9)
    >>> model.add(x + 2 * y <= 10, x != y)
    >>> model.maximize(x * y)
    >>> model.solve().objective
    12

    Each search sees the model as it is then, and leaves it as it was. To pickle variables, pickle them in
    one tuple with their model.
    """

    def solve(
        self,
        *,
        on_solution: Callable[[Solution], object] | None = None,
        on_update: Callable[[Update], object] | None = None,
        log: bool | Callable[[str], object] = False,
        **options: Unpack[SearchOptions],
    ) -> Result:
        """Finds a solution, and an optimal one if there is an objective.

        `on_solution` gets each better solution, and `on_update` each better objective or bound. Either
        stops the search by returning `True`. `log` prints the updates, or passes them to a function.

        Ctrl-C ends the search with the best solution so far, or raises `KeyboardInterrupt` if there is none.
        """
        return runs.solve(self, options, on_solution, on_update, log)

    def solutions(self, **options: Unpack[SearchOptions]) -> Iterator[Solution]:
        """Every solution, as it is found. With an objective, each is better than the one before.

        It ends after `limit` solutions, and raises `SearchStopped` at any other limit.
        """
        return runs.solutions(self, options)

    def count(self, **options: Unpack[SearchOptions]) -> int:
        """The number of solutions, or `limit` if that is less. An objective plays no part.

        It raises `SearchStopped` at any other limit.
        """
        return runs.count(self, options)

    def diagnose(self, *, assume: Any = (), **limits: Unpack[Limits]) -> list[Any] | None:
        """A minimal set of constraints' names and assumed conditions that contradict each other.

        It is `None` if there is a solution, and empty if the constraints without a name have none.
        """
        return Session(self).diagnose(assume=assume, **limits)

    def to_json(self) -> str:
        """The model in the format that Rust, JavaScript and `fzn-arcwise` read too."""
        return _saved.write(self)

    @classmethod
    def from_json(cls, text: str) -> Model:
        """A saved model. Get its variables by name: `model["x"]`."""
        model = cls()
        _saved.read(model, text)
        return model

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes `to_json()` to a file."""
        from ._files import write_whole

        write_whole(path, self.to_json().encode())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Model:
        """Reads a file with `from_json`."""
        import json

        with open(path, "rb") as file:
            content = file.read()
        return cls.from_json(content.decode(json.detect_encoding(content), errors="replace"))

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_native": (self._native.to_json(), self._native.places())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _native=_native.Model.from_json(*state["_native"]))

    def __str__(self) -> str:
        return self._native.text() + "".join(f"{type(own).__name__}\n" for own, _, _ in self._propagators)
