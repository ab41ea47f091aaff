"""A graph's nodes and ports, as Python sees them."""

from __future__ import annotations

import keyword
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar, Union

from .progress import Progress

if TYPE_CHECKING:
    from .graph import Graph

T = TypeVar("T")
File: TypeAlias = str | os.PathLike[str]
Vector: TypeAlias = Sequence[float] | float
Stops: TypeAlias = Sequence[Sequence[Any]]
Interpolation: TypeAlias = Literal["linear", "smooth", "step"]
Port: TypeAlias = Union[T, "Output[Any]", "Node", "Input", None]


@dataclass(frozen=True)
class Input:
    """The declaration of a port. Give one of a graph's own to a port, to make the port read it."""

    name: str
    type: str
    default: Any = None
    help: str = ""
    unit: str = ""
    min: float | None = None
    max: float | None = None
    slider: tuple[float, float] | None = None
    options: tuple[str, ...] = ()
    takes_many: bool = False


@dataclass(frozen=True)
class Camera:
    """`field_of_view` is vertical, in degrees. `size` is the width and height in pixels."""

    position: tuple[float, float, float]
    forward: tuple[float, float, float]
    up: tuple[float, float, float]
    field_of_view: float
    size: tuple[int, int]


@dataclass(frozen=True)
class Output(Generic[T]):
    """An output of a node. Give it to a port, to wire the two."""

    graph: Graph = field(repr=False)
    node: str
    name: str

    def evaluate(self, frame: float | None = None, *, progress: Progress = None) -> T:
        return self.graph.evaluate(self, frame, progress=progress)

    def __str__(self) -> str:
        return f"{self.node}.{self.name}"


def port_name(word: str) -> str:
    """A port that has a Python keyword for its name is spelled with `_` after it."""
    return word[:-1] if word.endswith("_") and keyword.iskeyword(word[:-1]) else word


@dataclass(frozen=True)
class Node:
    """`node.geometry` and `node["geometry"]` are its output of that name. In a wire, the node
    itself stands for its first output."""

    graph: Graph = field(repr=False)
    name: str

    @property
    def inputs(self) -> dict[str, Input]:
        return {own["name"]: Input(**own) for own in self.graph._document.inputs(self.name)}

    @property
    def outputs(self) -> dict[str, str]:
        """The type of each."""
        return dict(self.graph._document.outputs(self.name))

    def set(self, /, **ports: Any) -> None:
        """As `Graph.set`."""
        for port, value in ports.items():
            self.graph.set(f"{self.name}.{port_name(port)}", value)

    def get(self, port: str) -> Any:
        """As `Graph.get`."""
        return self.graph.get(f"{self.name}.{port}")

    def key(
        self, port: str, keys: Mapping[Any, Any], interpolation: Interpolation = "linear"
    ) -> None:
        """As `Graph.key`."""
        self.graph.key(f"{self.name}.{port}", keys, interpolation)

    def __getitem__(self, output: str) -> Output[Any]:
        if output not in self.outputs:
            raise KeyError(
                f"node `{self.name}` has no output `{output}`, only {list(self.outputs)}"
            )
        return Output(self.graph, self.name, output)

    def __getattr__(self, output: str) -> Output[Any]:
        if output.startswith("_"):
            raise AttributeError(output)
        try:
            return self[port_name(output)]
        except KeyError as error:
            raise AttributeError(error.args[0]) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.outputs]
