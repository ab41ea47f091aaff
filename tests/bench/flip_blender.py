"""Bake a Mantaflow FLIP liquid in Blender.

Mantaflow aborts in the bpy wheel, so this runs in the Blender application: use flip_blender.sh.
"""

import argparse
import sys
import tempfile
from typing import Any

import bpy
import numpy as np

from timing import clock, report, stdout_to_stderr, summarize

Vector = tuple[float, float, float]


def fluid_box(size: Vector, center: Vector, kind: str) -> tuple[Any, Any]:
    """Add a box and return it with its fluid modifier."""
    bpy.ops.mesh.primitive_cube_add(size=1.0, location=center, scale=size)
    box = bpy.context.object
    modifier = box.modifiers.new("Fluid", "FLUID")
    modifier.fluid_type = kind
    return box, modifier


def liquid_box(size: Vector, center: Vector) -> Any:
    flow = fluid_box(size, center, "FLOW")[1].flow_settings
    flow.flow_type = "LIQUID"
    flow.flow_behavior = "GEOMETRY"
    flow.surface_distance = 0.0
    return flow


def add_contents(shot: str) -> None:
    """The same as in tests/graphs/big_SHOT.ron."""
    if shot == "dam":
        liquid_box((0.8, 2, 1.2), (0.4, 1, 0.6))
    elif shot == "honey":
        liquid_box((0.6, 0.6, 1.2), (1, 1, 0.6))
    elif shot == "pour":
        spout = liquid_box((0.25, 0.25, 0.125), (1, 1, 1.75))
        spout.flow_behavior = "INFLOW"
        spout.use_initial_velocity = True
        spout.velocity_coord = (0, 0, -2)
    else:
        liquid_box((2, 2, 0.4), (1, 1, 0.2))
        bpy.context.preferences.edit.keyframe_new_interpolation_type = "LINEAR"
        paddle = fluid_box((0.2, 0.8, 1), (0.3, 1, 0.6), "EFFECTOR")[0]
        for frame, x in ((1, 0.3), (24, 1.5)):
            paddle.location.x = x
            paddle.keyframe_insert("location", frame=frame)


def build(shot: str, resolution: int, frames: int, band: float, cache: str) -> Any:
    """Set up the scene and return the domain object, which is left active."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 24
    add_contents(shot)
    domain, modifier = fluid_box((2, 2, 2), (1, 1, 1), "DOMAIN")
    settings = modifier.domain_settings
    settings.domain_type = "LIQUID"
    settings.resolution_max = resolution
    settings.particle_band_width = band
    settings.use_viscosity = shot == "honey"
    settings.use_mesh = True
    settings.cache_directory = cache
    settings.cache_type = "MODULAR"
    settings.cache_resumable = True  # Needed to bake the mesh as a separate pass.
    settings.openvdb_cache_compress_type = "NONE"
    settings.cache_frame_end = frames
    return domain


def inspect(domain: Any, frame: int) -> dict[str, float]:
    """Figures that show whether another solver simulated the same thing."""
    bpy.context.scene.frame_set(frame)
    evaluated = domain.evaluated_get(bpy.context.evaluated_depsgraph_get())
    particles = evaluated.particle_systems[0].particles
    xyz = np.empty(3 * len(particles), np.float32)
    particles.foreach_get("location", xyz)
    return {
        "frame": frame,
        "particles": len(particles),
        "front_x": round(float(xyz[0::3].max()), 3),
        "triangles": len(evaluated.data.polygons),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shot", choices=["dam", "pour", "paddle", "honey"], default="dam")
    parser.add_argument("--resolution", type=int, default=64)
    parser.add_argument("--frames", type=int, default=24)
    parser.add_argument("--band", type=float, default=3.0, help="particle band width in cells")
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--no-mesh", action="store_true", help="bake the simulation alone")
    args = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :])

    solves, meshes = [], []
    for _ in range(args.repeats):
        with tempfile.TemporaryDirectory() as cache, stdout_to_stderr():
            domain = build(args.shot, args.resolution, args.frames, args.band, cache)
            solves.append(clock(bpy.ops.fluid.bake_data))
            meshes.append((0.0, 0.0) if args.no_mesh else clock(bpy.ops.fluid.bake_mesh))
            frames = sorted({1, min(7, args.frames), args.frames})
            checks = [inspect(domain, frame) for frame in frames]
            bpy.ops.wm.read_factory_settings(use_empty=True)
    n = args.frames
    report(
        "flip",
        f"Blender {bpy.app.version_string} Mantaflow",
        resolution=args.resolution,
        frames=n,
        band=args.band,
        checks=checks,
        **summarize(solves)
        | summarize([(wall / n, cpu / n) for wall, cpu in solves], "frame_")
        | summarize([(wall / n, cpu / n) for wall, cpu in meshes], "mesh_frame_"),
    )


if __name__ == "__main__":
    main()
