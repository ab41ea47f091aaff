"""Time reading a million triangles in each format beside Blender's importers, and posing a skin.

Run it with a Python that has the packages in requirements.txt, on a quiet Linux machine.
"""

import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy

from running import ROOT, build, run

ROUNDS = 3
GRAPH = """(
    format: 2,
    inputs: {"mesh": (type: "file")},
    outputs: {"one": (from: Wire("one.geometry"))},
    nodes: {
        "read": (kind: "KIND", ports: {"file": Input("mesh")}),
        "count": (kind: "count", ports: {"geometry": Wire("read.geometry")}),
        "one": (kind: "sphere", ports: {"radius": Wire("count.points"), "subdivisions": 0}),
    },
)"""

Operator = Callable[..., Any]
WM = bpy.ops.wm
FORMATS: dict[str, tuple[Operator, Operator]] = {
    "obj": (WM.obj_export, WM.obj_import),
    "ply": (WM.ply_export, WM.ply_import),
    "stl": (WM.stl_export, WM.stl_import),
    "glb": (bpy.ops.export_scene.gltf, bpy.ops.import_scene.gltf),
    "fbx": (bpy.ops.export_scene.fbx, WM.fbx_import),
    "usda": (WM.usd_export, WM.usd_import),
    "usdc": (WM.usd_export, WM.usd_import),
    "usdz": (WM.usd_export, WM.usd_import),
    "abc": (WM.alembic_export, WM.alembic_import),
}


def command(folder: Path, kind: str, model: Path, *flags: str) -> list[str]:
    graph = folder / f"{kind}.ron"
    graph.write_text(GRAPH.replace("KIND", kind))
    output = str(folder / "out.####.ply")
    return [build("senrin"), "run", str(graph), f"--set=mesh={model}", "-o", output, *flags]


def import_seconds(load: Operator, model: Path) -> float:
    WM.read_factory_settings(use_empty=True)
    started = time.perf_counter()
    load(filepath=str(model))
    return time.perf_counter() - started


def reading(folder: Path) -> list[str]:
    WM.read_factory_settings(use_empty=True)
    # Blender's torus has at most 256 segments each way.
    bpy.ops.mesh.primitive_torus_add(major_segments=250, minor_segments=125)
    bpy.ops.object.modifier_add(type="SUBSURF")
    bpy.context.object.modifiers[0].levels = 2
    bpy.ops.object.modifier_apply(modifier=bpy.context.object.modifiers[0].name)
    assert len(bpy.context.object.data.polygons) == 500_000
    bpy.ops.object.shade_smooth()
    for extension, (save, _) in FORMATS.items():
        save(filepath=str(folder / f"torus.{extension}"))
    rows = ["| format | Senrin | Blender | times as fast |", "|---|---|---|---|"]
    for extension, (_, load) in FORMATS.items():
        model = folder / f"torus.{extension}"
        ours = command(folder, "read_mesh", model, "--frames=1")
        rounds = [(run(ours, True).seconds, import_seconds(load, model)) for _ in range(ROUNDS)]
        own, peer = map(statistics.median, zip(*rounds, strict=True))
        rows.append(f"| `.{extension}` | {own:.2f} s | {peer:.2f} s | {peer / own:.1f} |")
    return rows


def node_seconds(arguments: list[str]) -> float:
    report = subprocess.run([*arguments, "--json"], check=True, capture_output=True).stdout
    return float(next(n["seconds"] for n in json.loads(report)["nodes"] if n["name"] == "read"))


def posing(folder: Path) -> list[str]:
    WM.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(
        filepath=str(ROOT / "graphs/meshes/runner.glb"), disable_bone_shape=True
    )
    body = bpy.context.view_layer.objects.active = bpy.data.objects["body"]
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.mesh.subdivide(number_cuts=3)
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.context.scene.frame_end = 19
    bpy.ops.export_scene.gltf(filepath=str(folder / "runner.glb"))
    bpy.ops.export_scene.fbx(filepath=str(folder / "runner.fbx"))
    WM.usd_export(filepath=str(folder / "runner.usdc"), export_animation=True)
    # A file that has only just been written is not kept between frames.
    time.sleep(3)
    rows = [f"| {len(body.data.vertices):,} skinned points | a frame |", "|---|---|"]
    for extension in ("glb", "fbx", "usdc"):
        model = folder / f"runner.{extension}"
        few, many = (command(folder, "read_scene", model, f"--frames=1-{n}") for n in (2, 18))
        seconds = statistics.median(node_seconds(many) - node_seconds(few) for _ in range(9))
        rows.append(f"| `.{extension}` | {1000 * seconds / 16:.1f} ms |")
    return rows


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print("\n".join([*reading(Path(scratch)), "", *posing(Path(scratch))]))
