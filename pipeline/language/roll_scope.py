"""What a roll knows at one place in an expression: its names, its decks, and its fixed numbers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from pipeline.language import syntax
from pipeline.language.closures import closure
from pipeline.language.definitions import Source
from pipeline.language.program import FIRST_ROW
from pipeline.language.resolver import Resolver
from pipeline.language.terms import ASKED
from pipeline.language.typed import Scope, Typed


class Unrolled:
    """What is the same in every roll: types, and the values of `P(...)` and the like.

    These come from the exact engine, once each.
    """

    def __init__(self, resolver: Resolver, scope: Scope) -> None:
        self._resolver, self._scope = resolver, scope
        self._typed: dict[int, Typed] = {}
        self._values: dict[int, Any] = {}
        self._inner: dict[int, Unrolled] = {}

    def typed(self, node: syntax.Node) -> Typed:
        if id(node) not in self._typed:
            self._typed[id(node)] = self._resolver.resolve(node, self._scope)
        return self._typed[id(node)]

    def value(self, node: syntax.Node) -> Any:
        if id(node) not in self._values:
            self._values[id(node)] = closure(self.typed(node).term, [ASKED])(FIRST_ROW)
        return self._values[id(node)]

    def inside(
        self, mention: syntax.Node, body: Source, arguments: Mapping[str, syntax.Node]
    ) -> Unrolled:
        """The same, within the definition that a name or a call stands for."""
        if id(mention) not in self._inner:
            names = {name: partial(self.typed, node) for name, node in arguments.items()}
            self._inner[id(mention)] = Unrolled(
                self._resolver, Scope(body, self._scope.frame, names)
            )
        return self._inner[id(mention)]


class Faces(NamedTuple):
    """A die's faces or a deck's cards, with whole weights above 0."""

    values: Sequence[Any]
    weights: Sequence[int]


class RollScope(NamedTuple):
    unrolled: Unrolled
    names: Mapping[str, Callable[[], Any]]
    """Parameters, which hide the definitions. Each is rolled when it is first needed."""
    decks: dict[int, list[int]]
    """How many of each card are left. Each turn of `repeat` starts with full decks."""
