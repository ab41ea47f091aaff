"""A terse way to add and wire Blender's nodes."""

from typing import Any

import bpy


class Nodes:
    """A geometry node group."""

    def __init__(self, name: str) -> None:
        self.group = bpy.data.node_groups.new(name, "GeometryNodeTree")

    def wire(self, node: Any, inputs: dict[Any, Any]) -> Any:
        for key, value in inputs.items():
            if isinstance(value, bpy.types.NodeSocket):
                self.group.links.new(value, node.inputs[key])
            else:
                node.inputs[key].default_value = value
        return node.outputs

    def add(self, kind: str, inputs: dict[Any, Any] | None = None, **properties: object) -> Any:
        node = self.group.nodes.new(kind)
        for name, value in properties.items():
            setattr(node, name, value)
        return self.wire(node, inputs or {})

    def math(self, operation: str, *values: Any) -> Any:
        return self.add("ShaderNodeMath", dict(enumerate(values)), operation=operation)[0]

    def vector(self, operation: str, *values: Any) -> Any:
        return self.add("ShaderNodeVectorMath", dict(enumerate(values)), operation=operation)[0]
