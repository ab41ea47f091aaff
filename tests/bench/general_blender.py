"""Re-evaluate general-purpose Geometry Nodes trees in Blender. See docs/performance.md."""

import argparse
from collections.abc import Callable
from typing import Any

import bpy

from blender_nodes import Nodes
from timing import measure, report

FRAMES = 48


class Tree(Nodes):
    """A geometry node group, with one value that the benchmark changes."""

    def __init__(self) -> None:
        super().__init__("General")
        self.group.interface.new_socket(
            "Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry"
        )
        self.knob = self.add("ShaderNodeValue")[0]
        self.position = self.add("GeometryNodeInputPosition")[0]

    def store(self, geometry: Any, name: str, kind: str, value: Any) -> Any:
        inputs = {"Geometry": geometry, "Name": name, "Value": value}
        return self.add("GeometryNodeStoreNamedAttribute", inputs, data_type=kind)[0]

    def sheet(self, side: int) -> Any:
        """The points of the object itself, so that making them is not timed."""
        bpy.ops.mesh.primitive_grid_add(
            x_subdivisions=side - 1, y_subdivisions=side - 1, size=4, calc_uvs=False
        )
        self.group.interface.new_socket(
            "Geometry", in_out="INPUT", socket_type="NodeSocketGeometry"
        )
        return self.add("NodeGroupInput")[0]

    def ball(self) -> Any:
        """20,480 triangles, above the sheet, of a radius that changes."""
        ball = self.add(
            "GeometryNodeMeshIcoSphere",
            {"Radius": self.math("ADD", self.knob, 1.0), "Subdivisions": 6},
        )[0]
        return self.add("GeometryNodeTransform", {"Geometry": ball, "Translation": (0, 0, 2)})[0]


def fields(tree: Tree) -> Any:
    radius = tree.add("ShaderNodeVectorMath", {0: tree.position}, operation="LENGTH")["Value"]
    wave = tree.math("SINE", tree.math("MULTIPLY_ADD", radius, 8.0, tree.knob))
    ripple = tree.math("MULTIPLY", wave, tree.math("EXPONENT", tree.math("MULTIPLY", radius, -1.0)))
    place = tree.vector("ADD", tree.position, tree.knob)
    noise = tree.add("ShaderNodeTexNoise", {"Vector": place, "Scale": 3.0, "Detail": 3.0})[0]
    height = tree.math("ADD", ripple, noise)
    lift = tree.add("ShaderNodeCombineXYZ", {"Z": height})[0]
    moved = tree.add("GeometryNodeSetPosition", {"Geometry": tree.sheet(1000), "Offset": lift})[0]
    up = tree.add("ShaderNodeSeparateXYZ", {0: tree.position})["Z"]
    return tree.store(moved, "color", "FLOAT_COLOR", tree.add("ShaderNodeValToRGB", {0: up})[0])


def nearest(tree: Tree) -> Any:
    closest = tree.add("GeometryNodeProximity", {0: tree.ball()})["Position"]
    return tree.add("GeometryNodeSetPosition", {"Geometry": tree.sheet(316), "Position": closest})[
        0
    ]


def raycast(tree: Tree) -> Any:
    hit = tree.add(
        "GeometryNodeRaycast", {"Target Geometry": tree.ball(), "Ray Direction": (0, 0, 1)}
    )
    inputs = {
        "Geometry": tree.sheet(1000),
        "Selection": hit["Is Hit"],
        "Position": hit["Hit Position"],
    }
    return tree.add("GeometryNodeSetPosition", inputs)[0]


def loop(tree: Tree) -> Any:
    first, last = (tree.group.nodes.new(f"GeometryNodeRepeat{end}") for end in ("Input", "Output"))
    first.pair_with_output(last)
    points = tree.add("GeometryNodeMeshToPoints", {"Mesh": tree.sheet(316)})[0]
    state = tree.wire(first, {"Iterations": FRAMES, "Geometry": points})["Geometry"]
    place = tree.vector("ADD", tree.position, tree.knob)
    noise = tree.add("ShaderNodeTexNoise", {"Vector": place, "Scale": 1.0, "Detail": 1.0})["Color"]
    old = tree.add("GeometryNodeInputNamedAttribute", {"Name": "v"}, data_type="FLOAT_VECTOR")[0]
    push = tree.vector("SUBTRACT", noise, (0.5, 0.5, 0.5))
    state = tree.store(
        state, "v", "FLOAT_VECTOR", tree.vector("MULTIPLY_ADD", old, (0.95,) * 3, push)
    )
    step = tree.vector("MULTIPLY", old, (1 / 24,) * 3)
    state = tree.add("GeometryNodeSetPosition", {"Geometry": state, "Offset": step})[0]
    return tree.wire(last, {"Geometry": state})["Geometry"]


WORKLOADS: dict[str, Callable[[Tree], Any]] = {
    f.__name__: f for f in (fields, nearest, raycast, loop)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=list(WORKLOADS))
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()

    bpy.ops.wm.read_factory_settings(use_empty=True)
    tree = Tree()
    tree.add("NodeGroupOutput", {0: WORKLOADS[args.workload](tree)})
    sheet = bpy.context.object
    sheet.modifiers.new("General", "NODES").node_group = tree.group

    def change() -> None:
        tree.knob.default_value += 0.01
        bpy.context.view_layer.update()

    def heights() -> list[float]:
        geometry = sheet.evaluated_get(bpy.context.evaluated_depsgraph_get()).evaluated_geometry()
        points = (geometry.pointcloud or geometry.mesh).attributes["position"].data
        return [points[i].vector.z for i in range(0, len(points), 997)]

    before = heights()
    timings = measure(change, args.repeats)
    if heights() == before:
        raise SystemExit("the tree was not re-evaluated")
    report(args.workload, f"Blender {bpy.app.version_string}", **timings)


if __name__ == "__main__":
    main()
