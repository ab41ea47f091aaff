"""Render random-walk subsurface scattering with Cycles on the CPU. See docs/performance.md."""

import argparse
import math
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector
from numpy.typing import NDArray

from timing import clock, report, summarize

METHODS = ("random_walk", "random_walk_legacy")


def aim_at_origin(data: Any, location: tuple[float, float, float]) -> Any:
    """Add a camera or a light that looks at the origin with Z up."""
    obj = bpy.data.objects.new(data.name, data)
    obj.location = location
    obj.rotation_euler = Vector(location).to_track_quat("Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(obj)
    return obj


def build(size: int, samples: int, method: str) -> Any:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=6, radius=1.0)
    bpy.ops.object.shade_smooth()
    material = bpy.data.materials.new("Wax")
    bpy.context.object.data.materials.append(material)
    tree = material.node_tree
    subsurface = tree.nodes.new("ShaderNodeSubsurfaceScattering")
    subsurface.falloff = method.upper()
    subsurface.inputs["Color"].default_value = (0.8, 0.6, 0.5, 1.0)
    subsurface.inputs["Radius"].default_value = (1.0, 0.5, 0.25)
    subsurface.inputs["Scale"].default_value = 0.1
    tree.links.new(subsurface.outputs[0], tree.nodes["Material Output"].inputs["Surface"])

    for name, direction, irradiance in (("Key", (-1, -1, 1), 2.0), ("Back", (1, 2, 0.5), 8.0)):
        sun = bpy.data.lights.new(name, "SUN")
        sun.energy, sun.angle = irradiance, 0.0
        aim_at_origin(sun, direction)
    camera = bpy.data.cameras.new("Camera")
    camera.angle = math.radians(30.0)
    scene.camera = aim_at_origin(camera, (0.0, -4.5, 0.0))

    scene.render.engine = "CYCLES"
    scene.render.resolution_x = scene.render.resolution_y = size
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.cycles.device = "CPU"
    scene.cycles.samples = samples
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    scene.cycles.sample_clamp_indirect = 0.0
    scene.cycles.pixel_filter_type = "BOX"
    return scene


def last_render(path: Path) -> NDArray[np.float32]:
    """Save the last render as EXR and return its linear RGB pixels."""
    bpy.data.images["Render Result"].save_render(str(path))
    image = bpy.data.images.load(str(path))
    return np.array(image.pixels[:], np.float32).reshape(-1, 4)[:, :3]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=256)
    parser.add_argument("--samples", type=int, default=64)
    parser.add_argument("--method", choices=METHODS, default="random_walk")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--output", type=Path, help="save the image as EXR")
    args = parser.parse_args()

    runs, images = [], []
    with tempfile.TemporaryDirectory() as folder:
        scene = build(args.size, args.samples, args.method)
        for seed in range(args.repeats + 1):  # Seed 0 is the warm-up.
            scene.cycles.seed = seed
            runs.append(clock(bpy.ops.render.render))
            images.append(last_render((args.output or Path(folder, "image.exr")).resolve()))
    report(
        "sss",
        f"Blender {bpy.app.version_string} Cycles",
        method=args.method,
        size=args.size,
        samples=args.samples,
        mean_rgb=np.mean(images, axis=(0, 1), dtype=np.float64).round(4).tolist(),
        noise_rmse=round(float(np.sqrt(np.var(images, axis=0, ddof=1).mean())), 5),
        **summarize(runs[1:]),
    )


if __name__ == "__main__":
    main()
