"""A graph's inputs as custom properties of the object, which Blender draws, keys and saves."""

import hashlib
from typing import Any, cast

import bpy

import senrin

SHOWN_TYPES = ("boolean", "integer", "number", "vector", "color", "text", "choice", "file")
# Blender's limit, in bytes.
LONGEST_KEY = 63
LARGEST = 2**31 - 1


def key_of(name: str, kind: str = "senrin") -> str:
    key = f"{kind}_{name}"
    is_plain = key.isidentifier() and len(key.encode()) <= LONGEST_KEY
    return key if is_plain else f"{kind}_{hashlib.sha256(name.encode()).hexdigest()[:16]}"


def object_key_of(name: str) -> str:
    return key_of(name, "senrin_object")


def takes_an_object(port: senrin.Input) -> bool:
    return port.type == "geometry" or (port.type == "file" and port.name == "mesh")


def declare(thing: Any, graph: senrin.Graph, keeps_values: bool) -> None:
    """Gives the object a property for each input, and removes those of any other graph."""
    wanted = set()
    for port in graph.inputs.values():
        if takes_an_object(port):
            key = object_key_of(port.name)
            wanted.add(key)
            if key not in thing:
                thing[key] = None
            thing.id_properties_ui(key).update(id_type="OBJECT", description=port.help)
        if port.type in SHOWN_TYPES:
            key, default = key_of(port.name), _in_blender(port, port.default)
            wanted.add(key)
            if not keeps_values or key not in thing:
                thing.pop(key, None)
                thing[key] = default
            thing.id_properties_ui(key).update(default=default, **_details(port))
    for key in set(thing.keys()) - wanted:
        if key.startswith("senrin_"):
            del thing[key]


def _in_blender(port: senrin.Input, value: Any) -> Any:
    match port.type:
        case "integer":
            return int(value)
        case "choice":
            return port.options.index(value)
        case "file":
            return str(value or "")
    return value


def _details(port: senrin.Input) -> dict[str, Any]:
    details: dict[str, Any] = {"description": port.help + (f" ({port.unit})" if port.unit else "")}
    if port.type == "choice":
        details["items"] = [(own, own, "") for own in port.options]
    if port.type in ("color", "file"):
        details["subtype"] = "COLOR" if port.type == "color" else "FILE_PATH"
    if port.type in ("integer", "number", "vector", "color"):
        number = int if port.type == "integer" else float
        soft_min, soft_max = port.slider or ((0, 1) if port.type == "color" else (None, None))
        limits = {"min": port.min, "max": port.max, "soft_min": soft_min, "soft_max": soft_max}
        for name, limit in limits.items():
            if limit is not None:
                details[name] = number(max(-LARGEST, min(LARGEST, limit)))
    return details


def values(thing: Any, ports: list[senrin.Input]) -> dict[str, Any]:
    """As the graph takes them. One that is at its default is left out, so its keys still play."""
    found = {}
    for port in ports:
        value: Any = thing.get(key_of(port.name))
        value = tuple(value) if hasattr(value, "to_list") else value
        if value is None or value == _in_blender(port, port.default):
            continue
        if port.type == "choice":
            value = port.options[min(cast(int, value), len(port.options) - 1)]
        found[port.name] = bpy.path.abspath(value) if port.type == "file" and value else value
    return found
