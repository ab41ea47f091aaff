"""A material and a modifier, so that a new object shows in a render. The user may change both."""

from typing import Any

import bpy

from . import meshes

NAME = "Senrin"
# In metres, for lines and points that have no `radius`.
USUAL_RADIUS = 0.01


def dress(thing: Any) -> None:
    material = bpy.data.materials.get(NAME) or _material()
    thing.data.materials.append(material)
    modifier = thing.modifiers.new(NAME, "NODES")
    modifier.node_group = bpy.data.node_groups.get(NAME) or _lines_and_points(material)


def _adder(tree: Any) -> Any:
    """A function that adds a node, with a value or a link for each input that is named."""

    def add(kind: str, inputs: dict[Any, Any] | None = None, **settings: Any) -> Any:
        node = tree.nodes.new(kind)
        node.location = (180 * (len(tree.nodes) // 3), -220 * (len(tree.nodes) % 3))
        for name, value in settings.items():
            setattr(node, name, value)
        for name, value in (inputs or {}).items():
            if isinstance(value, bpy.types.NodeSocket):
                tree.links.new(value, node.inputs[name])
            else:
                node.inputs[name].default_value = value
        return node

    return add


def _material() -> Any:
    material = bpy.data.materials.new(NAME)
    if material.node_tree is None:
        material.use_nodes = True
    tree = material.node_tree
    add, shader = _adder(tree), next(own for own in tree.nodes if own.type == "BSDF_PRINCIPLED")
    for attribute, port in (("color", "Base Color"), (meshes.EMISSION, "Emission Color")):
        source = add("ShaderNodeAttribute", attribute_name=attribute)
        source.location = (-400, 200 if attribute == "color" else 0)
        tree.links.new(source.outputs["Color"], shader.inputs[port])
    shader.inputs["Emission Strength"].default_value = 1.0
    return material


def _lines_and_points(material: Any) -> Any:
    """Blender renders no loose edge or vertex, so this makes tubes and balls of them."""
    tree = bpy.data.node_groups.new(NAME, "GeometryNodeTree")
    for way in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
    add = _adder(tree)

    def attribute(name: str, kind: str) -> Any:
        return add("GeometryNodeInputNamedAttribute", {"Name": name}, data_type=kind).outputs

    def either(kind: str, condition: Any, if_false: Any, if_true: Any) -> Any:
        ports = {"Switch": condition, "False": if_false, "True": if_true}
        return add("GeometryNodeSwitch", ports, input_type=kind).outputs[0]

    def has_kind(kind: int) -> Any:
        ports = {0: attribute(meshes.KIND, "FLOAT")[0], 1: kind, 2: 0.1}
        return add("ShaderNodeMath", ports, operation="COMPARE").outputs[0]

    given, own_color = add("NodeGroupInput").outputs[0], attribute("color", "FLOAT_COLOR")
    color = either("RGBA", own_color["Exists"], (0.8, 0.8, 0.8, 1), own_color[0])
    ports = {"Geometry": given, "Name": "color", "Value": color}
    mesh = add("GeometryNodeStoreNamedAttribute", ports, data_type="FLOAT_COLOR").outputs[0]
    own_radius = attribute("radius", "FLOAT")
    radius = either("FLOAT", own_radius["Exists"], USUAL_RADIUS, own_radius[0])

    ports = {"Mesh": mesh, "Selection": has_kind(meshes.OF_A_LINE)}
    curves = add("GeometryNodeMeshToCurve", ports).outputs[0]
    curves = add("GeometryNodeSetCurveRadius", {"Curve": curves, "Radius": radius}).outputs[0]
    profile = add("GeometryNodeCurvePrimitiveCircle", {"Resolution": 5}).outputs[0]
    tubes = add("GeometryNodeCurveToMesh", {"Curve": curves, "Profile Curve": profile})
    # Before Blender 4.5, the curve's radius was its scale.
    if "Scale" in tubes.inputs:
        tree.links.new(radius, tubes.inputs["Scale"])
    ports = {"Mesh": mesh, "Selection": has_kind(meshes.ALONE), "Radius": radius}
    points = add("GeometryNodeMeshToPoints", ports).outputs[0]
    ports = {"Geometry": mesh, "Selection": has_kind(meshes.OF_A_FACE)}
    faces = add("GeometryNodeSeparateGeometry", ports).outputs[0]
    # The mesh keeps the object's own material.
    join = add("GeometryNodeJoinGeometry", {0: faces})
    for part in (tubes.outputs[0], points):
        painted = add("GeometryNodeSetMaterial", {"Geometry": part, "Material": material})
        tree.links.new(painted.outputs[0], join.inputs[0])
    add("NodeGroupOutput", {0: join.outputs[0]})
    return tree
