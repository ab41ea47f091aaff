"""Re-evaluate a firework trail tree in Blender Geometry Nodes. See docs/performance.md."""

import argparse
import math
from typing import Any

import bpy
import numpy as np

from blender_nodes import Nodes
from timing import clock, measure, report

GRAVITY = (0.0, 0.0, -9.81)
DRAG = 1.5
DURATION = 2.0
SPEED = 60.0
TUBE_RADIUS = 0.05


class Tree(Nodes):
    """A geometry node group that takes a mesh."""

    def __init__(self) -> None:
        super().__init__("Firework")
        for side in ("INPUT", "OUTPUT"):
            self.group.interface.new_socket(
                "Geometry", in_out=side, socket_type="NodeSocketGeometry"
            )

    def capture(self, geometry: Any, kind: str, field: Any) -> tuple[Any, Any]:
        node = self.group.nodes.new("GeometryNodeCaptureAttribute")
        node.capture_items.new(kind, "Value")
        outputs = self.wire(node, {"Geometry": geometry, "Value": field})
        return outputs["Geometry"], outputs["Value"]


def build(density: float, samples: int, tubes: bool, method: str) -> tuple[Any, Any]:
    """Return the node group and the socket that holds the launch speed."""
    tree = Tree()
    shell = tree.add("NodeGroupInput")[0]
    scatter = tree.add("GeometryNodeDistributePointsOnFaces", {"Mesh": shell, "Density": density})
    speed = tree.add("ShaderNodeValue")[0]
    jitter = tree.add("FunctionNodeRandomValue", {"Min": 0.8, "Max": 1.0})["Value"]
    launch = tree.vector("MULTIPLY", scatter["Normal"], tree.math("MULTIPLY", speed, jitter))
    stars, v0 = tree.capture(scatter["Points"], "VECTOR", launch)

    # p(t) = p0 + v0 a(t) + g (t - a(t)) / r with a(t) = (1 - exp(-r t)) / r. Both terms in t
    # are evaluated once on the template line instead of once per vertex of the result.
    index = tree.add("GeometryNodeInputIndex")[0]
    t = tree.math("MULTIPLY", index, DURATION / (samples - 1))
    decay = tree.math("EXPONENT", tree.math("MULTIPLY", t, -DRAG))
    reach = tree.math("DIVIDE", tree.math("SUBTRACT", 1.0, decay), DRAG)
    fall = tree.vector("MULTIPLY", [g / DRAG for g in GRAVITY], tree.math("SUBTRACT", t, reach))
    line = tree.add("GeometryNodeMeshLine", {"Count": samples})[0]
    line = tree.add("GeometryNodeSetPosition", {"Geometry": line, "Position": fall})[0]
    if method == "curves":
        line = tree.add("GeometryNodeMeshToCurve", {"Mesh": line})[0]
    line, reach = tree.capture(line, "FLOAT", reach)

    trails = tree.add("GeometryNodeInstanceOnPoints", {"Points": stars, "Instance": line})[0]
    trails = tree.add("GeometryNodeRealizeInstances", {"Geometry": trails})[0]
    here = tree.add("GeometryNodeInputPosition")[0]
    position = tree.vector("MULTIPLY_ADD", v0, reach, here)
    trails = tree.add("GeometryNodeSetPosition", {"Geometry": trails, "Position": position})[0]
    if tubes:
        if method == "mesh":
            trails = tree.add("GeometryNodeMeshToCurve", {"Mesh": trails})[0]
        ring = tree.add(
            "GeometryNodeCurvePrimitiveCircle", {"Resolution": 6, "Radius": TUBE_RADIUS}
        )[0]
        trails = tree.add("GeometryNodeCurveToMesh", {"Curve": trails, "Profile Curve": ring})[0]
    tree.add("NodeGroupOutput", {0: trails})
    return tree.group, speed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stars", type=int, default=10_000)
    parser.add_argument("--samples", type=int, default=64)
    parser.add_argument("--tubes", action="store_true")
    parser.add_argument("--method", choices=["mesh", "curves"], default="curves")
    parser.add_argument("--repeats", type=int, default=9, help="0: evaluate once and exit")
    args = parser.parse_args()

    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=4, radius=1.0, calc_uvs=False)
    shell = bpy.context.object
    area = sum(face.area for face in shell.data.polygons)
    group, speed = build(args.stars / area, args.samples, args.tubes, args.method)
    speed.default_value = SPEED
    shell.modifiers.new("Firework", "NODES").node_group = group

    def change_speed() -> None:
        speed.default_value += 1.0
        bpy.context.view_layer.update()

    if args.repeats:
        timings = measure(change_speed, args.repeats)
    else:
        wall, cpu = clock(change_speed)
        timings = {"repeats": 0, "wall_s": round(wall, 4), "cpu_s": round(cpu, 4)}

    geometry = shell.evaluated_get(bpy.context.evaluated_depsgraph_get()).evaluated_geometry()
    points = (geometry.curves or geometry.mesh).attributes["position"].data
    per_star = args.samples * (6 if args.tubes else 1)
    if args.repeats:
        # The widest trail must match the last speed set, or the tree was not re-evaluated.
        xyz = np.empty(3 * len(points), np.float32)
        points.foreach_get("vector", xyz)
        expected = 1.0 + speed.default_value * (1.0 - math.exp(-DRAG * DURATION)) / DRAG
        widest = float(np.hypot(xyz[0::3], xyz[1::3]).max())
        if args.stars >= 10_000 and abs(widest - expected) > 0.25:
            raise SystemExit(f"stale or wrong geometry: reach {widest}, expected {expected}")
    report(
        "firework",
        f"Blender {bpy.app.version_string}",
        method=args.method,
        tubes=args.tubes,
        stars=len(points) // per_star,
        samples=args.samples,
        vertices=len(points),
        faces=len(geometry.mesh.polygons) if args.tubes else 0,
        **timings,
    )


if __name__ == "__main__":
    main()
