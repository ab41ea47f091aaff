"""Senrin's node graphs, from Python.

graph = senrin.open("firework")
graph.set("stars", 500)
graph.evaluate("trails", frame=1).positions
"""

from . import _native
from .errors import Error, SenrinWarning
from .geometry import Geometry
from .graph import Graph
from .image import Image
from .ports import Camera, File, Input, Node, Output

__version__: str = _native.version()
__all__ = [
    "Camera",
    "Error",
    "Geometry",
    "Graph",
    "Image",
    "Input",
    "Node",
    "Output",
    "SenrinWarning",
    "examples",
    "node_kinds",
    "open",
    "presets",
]


def open(graph: File) -> Graph:
    """Opens a graph file, or an example or a preset by its name."""
    return Graph(graph)


def node_kinds() -> list[str]:
    """The names of the built-in nodes."""
    return _native.names()[0]


def presets() -> list[str]:
    """The names of the built-in presets, and of your own."""
    return _native.names()[1]


def examples() -> list[str]:
    """The names of the built-in examples."""
    return _native.names()[2]
