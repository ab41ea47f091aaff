"""`graph.add`. The stubs beside this file give it a method for each built-in node and preset."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from .ports import File, Node, port_name

if TYPE_CHECKING:
    from .graph import Graph


class Adder:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def __call__(self, kind: File, name: str | None = None, /, **ports: Any) -> Node:
        """Adds a node, a preset or a graph file. If a port is refused, nothing is added."""
        document, wanted = self._graph._document, name or Path(kind).stem.replace(".", "_")
        before = set(document.nodes())
        node = Node(self._graph, document.add(os.fspath(kind), wanted, name is not None))
        try:
            node.set(**ports)
        except BaseException:
            document.remove([own for own in document.nodes() if own not in before])
            raise
        return node

    def __getattr__(self, kind: str) -> Callable[..., Node]:
        if kind.startswith("_"):
            raise AttributeError(kind)
        return partial(self, port_name(kind))

    def __dir__(self) -> list[str]:
        nodes, presets, _ = _native.names()
        return nodes + presets
