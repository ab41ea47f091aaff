"""From Python's values to what a port holds."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _native, given
from .errors import Error
from .geometry import Geometry
from .image import Image
from .ports import Input, Node, Output

TEXT_TYPES = ("text", "choice", "any")


class Settings:
    """Changes a document's ports, and holds the temporary files of the arrays given to them."""

    def __init__(self, document: _native.Document) -> None:
        self.document = document
        # For each port that was given a file here. The value is None if the file is the user's.
        self.files: dict[str, given.Scratch | None] = {}

    def declared(self, name: str) -> tuple[str, Input]:
        full_name, fields = self.document.setting(name)
        return full_name, Input(**fields)

    def set(self, name: str, value: Any) -> None:
        name, port = self.declared(name)
        if port.takes_many and _is_several(value):
            self._set_several(name, value)
        elif isinstance(value, Geometry | Image):
            self._give(name, port, value)
        elif isinstance(value, str) and port.type not in (*TEXT_TYPES, "file"):
            self.document.set_typed(name, value)
        else:
            self.document.bind([(name, self._binding(value, port))])
            self._take_back(name)
            if port.type == "file":
                self.files[name] = None

    def key(self, name: str, keys: Mapping[Any, Any], interpolation: str) -> None:
        name, port = self.declared(name)
        if keys and all(isinstance(value, Geometry) for value in keys.values()):
            self._give_frames(name, port, keys, is_still=False)
            return
        stops = [(frame, plain(keys[frame], port), interpolation) for frame in sorted(keys)]
        self.document.bind([(name, ("keys", stops))])

    def keep_files_beside(self, graph_file: Path) -> None:
        """Files in the graph's folder get relative paths, so that the folder can be moved."""
        folder = graph_file.resolve().parent
        data = folder / (graph_file.stem + given.FOLDER_SUFFIX)
        for name, scratch in list(self.files.items()):
            is_there = "." not in name or name.split(".")[0] in self.document.nodes()
            kind, file = (is_there and self.document.binding(name)) or ("", None)
            if scratch and is_there:
                file = given.kept_in(scratch.path, data)
            if kind == "value" and file and file.resolve().is_relative_to(folder):
                self.document.bind([(name, ("value", self.document.relative(file)))])
            del self.files[name]
        for name, file in self._file_ports():
            if given.was_kept(file) and file.resolve().parent != data:
                kept = given.kept_in(file, data)
                self.document.bind([(name, ("value", self.document.relative(kept)))])

    def _file_ports(self) -> list[tuple[str, Path]]:
        """Each input of the graph and each "node.port" that is set to a file, with that file."""
        found = []
        for node in [None, *self.document.nodes()]:
            for port in self.document.inputs(node):
                name = f"{node}.{port['name']}" if node else port["name"]
                if port["type"] == "file":
                    kind, file = self.document.binding(name) or ("", None)
                    if kind == "value" and file:
                        found.append((name, Path(file)))
        return found

    def _binding(self, value: Any, port: Input) -> tuple[str, Any] | None:
        if isinstance(value, Node):
            value = value[next(iter(value.outputs), "")]
        if isinstance(value, Output):
            if value.graph._document is not self.document:
                raise Error(f"`{value}` is in another graph; evaluate it, and give its result")
            return "wire", (value.node, value.name)
        if isinstance(value, Input):
            return "input", value.name
        return None if value is None else ("value", plain(value, port))

    def _set_several(self, name: str, values: Any) -> None:
        """The ports of a node that takes many wires are NAME, NAME#2 and so on."""
        node, port = name.split(".")
        earlier = [own["name"] for own in self.document.inputs(node)]
        self.document.bind(
            [(f"{node}.{own}", None) for own in earlier if own.split("#")[0] == port]
        )
        for number, value in enumerate(values, 1):
            self.set(name if number == 1 else f"{name}#{number}", value)

    def _give(self, name: str, port: Input, value: Geometry | Image) -> None:
        if port.type == "file":
            self._set_file(name, given.as_file(value))
        elif isinstance(value, Geometry):
            self._give_frames(name, port, {1: value}, is_still=True)
        else:
            _expect(name, port, "image")
            scratch, (reader, _) = given.as_file(value), _helpers(name)
            self._wire_helpers(name, [("read_image", reader)], "image")
            self._set_file(f"{reader}.file", scratch)

    def _give_frames(
        self, name: str, port: Input, frames: Mapping[int, Geometry], is_still: bool
    ) -> None:
        _expect(name, port, "geometry")
        scratch, (reader, holder) = (
            given.as_cache(frames, self.document.timeline()[0]),
            _helpers(name),
        )
        self._wire_helpers(name, [("sim_cache", reader), ("hold_frame", holder)], "value")
        self.document.bind([(f"{holder}.value", ("wire", (reader, "geometry")))])
        self.document.bypass(holder, not is_still)
        self._set_file(f"{reader}.frozen", scratch)

    def _set_file(self, name: str, scratch: given.Scratch) -> None:
        self.document.bind([(name, ("value", scratch.path))])
        self.files[name] = scratch

    def _wire_helpers(self, name: str, helpers: list[tuple[str, str]], output: str) -> None:
        """A graph's input takes no wire, so the ports that read it get one."""
        for kind, helper in helpers:
            if helper not in self.document.nodes():
                self.document.add(kind, helper, True)
        readers = [name] if "." in name else self.document.readers(name)
        self.document.bind([(own, ("wire", (helpers[-1][1], output))) for own in readers])

    def _take_back(self, name: str) -> None:
        """Undoes `_wire_helpers`."""
        nodes = self.document.nodes()
        helpers = [own for own in _helpers(name) if own in nodes]
        if helpers and "." not in name:
            others = (node for node in nodes if node not in helpers)
            for port in [
                f"{node}.{own['name']}" for node in others for own in self.document.inputs(node)
            ]:
                kind, source = self.document.binding(port) or ("", None)
                if kind == "wire" and source and source[0] in helpers:
                    self.document.bind([(port, ("input", name))])
        if helpers:
            self.document.remove(helpers)


def _helpers(name: str) -> tuple[str, str]:
    """The node that reads what a port was given, and the one that holds it still."""
    start = "given_" + name.replace(".", "_")[:80]
    return start, f"{start}_held"


def _expect(name: str, port: Input, type_name: str) -> None:
    if port.type not in (type_name, "any"):
        node = name.split(".")[0] if "." in name else None
        raise Error(f"`{name}`: expected {port.type}, found {type_name}", node, port.name)


def _is_several(value: Any) -> bool:
    """A list of numbers is one vector."""
    return isinstance(value, list | tuple) and not any(
        isinstance(own, int | float) for own in value
    )


def plain(value: Any, port: Input) -> Any:
    """Without NumPy's types, and with a path that starts from the current folder."""
    if port.type == "file" and isinstance(value, str | os.PathLike):
        return Path(os.path.abspath(value)) if os.fspath(value) else _NoFile()
    return value.tolist() if hasattr(value, "tolist") else value


class _NoFile:
    """`Path("")` would be the current folder."""

    def __fspath__(self) -> str:
        return ""
