"""A graph: its nodes, its values, and its results."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, overload

from . import _native
from .errors import Error, warn_of
from .geometry import Geometry
from .image import Image
from .nodes import Adder
from .ports import Camera, File, Input, Interpolation, Node, Output, port_name
from .progress import Progress, reporting
from .settings import Settings, plain

T = TypeVar("T")


class Graph:
    """An empty graph, or a graph file, or an example or a preset by its name.

    It remembers results, so after a change only the nodes that the change reaches are run again.
    """

    # So that a misspelled property is an error.
    __slots__ = ("__weakref__", "_document", "_settings")

    def __init__(self, source: File | None = None) -> None:
        self._document = _native.Document(source)
        self._settings = Settings(self._document)

    def copy(self) -> Graph:
        """One that can be changed without changing this."""
        other = Graph()
        other._document = other._settings.document = self._document.copy()
        other._settings.files = dict(self._settings.files)
        return other

    def save(self, file: File) -> None:
        """Replaces the file whole or not at all. Arrays that were given go in a folder by it."""
        self._settings.keep_files_beside(Path(file))
        self._document.save(file)

    @property
    def problems(self) -> list[str]:
        """Everything that is wrong with it, as far as is known without evaluating."""
        return self._document.problems()

    @property
    def note(self) -> str:
        return self._document.note()

    @note.setter
    def note(self, note: str) -> None:
        self._document.set_note(note)

    @property
    def fps(self) -> float:
        return self._document.timeline()[0]

    @fps.setter
    def fps(self, fps: float) -> None:
        self._document.set_timeline(fps, self.frames, self.frame)

    @property
    def frames(self) -> tuple[int, int]:
        """The first and the last. Setting them brings `frame` into the range."""
        return self._document.timeline()[1]

    @frames.setter
    def frames(self, frames: tuple[int, int]) -> None:
        first, last = _first_and_last(frames)
        self._document.set_timeline(self.fps, (first, last), min(max(self.frame, first), last))

    @property
    def frame(self) -> int:
        """The current frame, which is evaluated when none is named."""
        return self._document.timeline()[2]

    @frame.setter
    def frame(self, frame: int) -> None:
        self._document.set_timeline(self.fps, self.frames, frame)

    @property
    def inputs(self) -> dict[str, Input]:
        return {own["name"]: Input(**own) for own in self._document.inputs(None)}

    @property
    def outputs(self) -> dict[str, str]:
        """The type of each."""
        return dict(self._document.outputs(None))

    @property
    def nodes(self) -> dict[str, Node]:
        return {name: Node(self, name) for name in self._document.nodes()}

    @property
    def add(self) -> Adder:
        """`graph.add.sphere(radius=2)`, or `graph.add("sphere", "its_name", radius=2)`."""
        return Adder(self)

    def remove(self, *nodes: Node | str) -> None:
        """The ports that were wired to them return to their defaults."""
        self._document.remove([own if isinstance(own, str) else own.name for own in nodes])

    def bypass(self, node: Node | str, bypassed: bool = True) -> None:
        """Makes a node pass its input straight through."""
        self._document.bypass(node if isinstance(node, str) else node.name, bypassed)

    def add_input(self, name: str, type: str, default: Any = None, **details: Any) -> Input:
        """Gives the graph a port of its own. `details` are the other fields of `Input`."""
        declared = Input(name, type, **details)
        self._document.add_input(replace(declared, default=plain(default, declared)))
        return self.inputs[name]

    def add_output(self, name: str, source: Output[Any] | Node, help: str = "") -> None:
        node, _, output = self._output_name(source).partition(".")
        self._document.add_output(name, node, output, help)

    def set(self, name: str | None = None, value: Any = None, /, **inputs: Any) -> None:
        """Sets an input of the graph or "node.port", or several inputs by keyword.

        A value is a number, text, a path, three numbers, the stops of a curve or a ramp, a
        `Geometry`, an `Image`, an `Output` or a `Node` to wire, an `Input` of the graph to read, or
        None for the port's default. Text for a number is read as `--set` reads it, as in "7mm".
        """
        if name is not None:
            self._settings.set(name, value)
        for word, given in inputs.items():
            self._settings.set(port_name(word), given)

    def get(self, name: str) -> Any:
        """A value, or an `Output` if it is wired, an `Input` if it reads one, or a dict of keys."""
        match self._document.binding(name):
            case ("wire", (node, output)):
                return Output(self, node, output)
            case ("input", own):
                return self.inputs[own]
            case ("keys", keys):
                return {frame: value for frame, value, _ in keys}
            case ("value", value):
                return int(value) if self._settings.declared(name)[1].type == "integer" else value
        return None

    def key(
        self, name: str, keys: Mapping[Any, Any], interpolation: Interpolation = "linear"
    ) -> None:
        """Replaces the keyframes of an input or "node.port" with `{frame: value, ...}`.

        A port that takes geometry may be given a `Geometry` for each frame of a range.
        """
        self._settings.key(name, keys, interpolation)

    @overload
    def evaluate(
        self, output: Output[T], frame: float | None = None, *, progress: Progress = None
    ) -> T: ...

    @overload
    def evaluate(
        self,
        output: Node | str | None = None,
        frame: float | None = None,
        *,
        progress: Progress = None,
    ) -> Any: ...

    def evaluate(
        self,
        output: Output[Any] | Node | str | None = None,
        frame: float | None = None,
        *,
        progress: Progress = None,
    ) -> Any:
        """An output of the graph, or "node.output", at any frame. Without one, the graph's first.

        Other threads run meanwhile, and Ctrl-C stops it. `progress` is False for silence, or a
        function that takes a fraction and some words.
        """
        name, frame = self._output_name(output), self.frame if frame is None else frame
        _files_in_use = list(self._settings.files.values())
        with reporting(progress) as report:
            value, warnings = self._document.evaluate(name, frame, report)
        warn_of(warnings)
        match value:
            case _native.Geometry():
                return Geometry._of(value)
            case _native.Image():
                return Image._of(value)
            case dict():
                return Camera(**value)
        return value

    def write(
        self,
        file: File,
        output: Output[Any] | Node | str | None = None,
        *,
        frames: int | tuple[int, int] | range | None = None,
        size: tuple[int, int] | None = None,
        progress: Progress = None,
    ) -> None:
        """As `senrin run -o`: the extension picks the format, and #### becomes the frame.

        `frames` is one frame, or the first and the last. Without it, a sequence or an animation
        gets the graph's range, and any other file its current frame.
        """
        name, span = self._output_name(output), None if frames is None else _first_and_last(frames)
        _files_in_use = list(self._settings.files.values())
        with reporting(progress) as report:
            warnings = self._document.write(name, os.fspath(file), span, size, report)
        warn_of(warnings)

    def _output_name(self, output: Output[Any] | Node | str | None) -> str:
        if isinstance(output, Node | Output) and output.graph is not self:
            raise Error(f"`{output.name}` is in another graph")
        if isinstance(output, Node):
            return str(output[next(iter(output.outputs), "")])
        if output is None and not self.outputs:
            raise Error('the graph has no outputs; name a node\'s, as in "node.output"')
        return next(iter(self.outputs)) if output is None else str(output)

    def __str__(self) -> str:
        """The text of its file."""
        return self._document.text()

    def __repr__(self) -> str:
        ports = f"inputs {list(self.inputs)}, outputs {list(self.outputs)}"
        return f"<Graph: {len(self.nodes)} nodes, {ports}>"


def _first_and_last(frames: int | tuple[int, int] | range) -> tuple[int, int]:
    if isinstance(frames, range):
        if frames.step != 1:
            raise ValueError("a range of frames has a step of 1")
        return frames.start, frames.stop - 1
    if isinstance(frames, list) or (isinstance(frames, tuple) and len(frames) != 2):
        raise TypeError("frames is one frame, (first, last) or a range; for others, use a loop")
    return frames if isinstance(frames, tuple) else (frames, frames)
