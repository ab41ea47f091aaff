"""Render the benchmarks' scenes with Cycles on the CPU. See docs/performance.md."""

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
Triple = tuple[float, float, float]


def aim(data: Any, location: Triple, target: Triple = (0, 0, 0)) -> Any:
    """Add a camera or a light that looks at a point with Z up."""
    obj = bpy.data.objects.new(data.name, data)
    obj.location = location
    obj.rotation_euler = (Vector(location) - Vector(target)).to_track_quat("Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(obj)
    return obj


def add_camera(location: Triple, target: Triple, degrees: float) -> None:
    camera = bpy.data.cameras.new("Camera")
    camera.sensor_fit, camera.clip_start = "VERTICAL", 1e-4
    camera.angle_y = math.radians(degrees)
    bpy.context.scene.camera = aim(camera, location, target)


def shader(obj: Any, kind: str, output: str = "Surface", **inputs: Any) -> Any:
    """Wire a node to an output of the object's material."""
    if not obj.data.materials:
        obj.data.materials.append(bpy.data.materials.new(obj.name))
    tree = obj.data.materials[0].node_tree
    node = tree.nodes.new(f"ShaderNode{kind}")
    for name, value in inputs.items():
        node.inputs[name].default_value = value
    tree.links.new(node.outputs[0], tree.nodes["Material Output"].inputs[output])
    return node


def import_mesh(path: Path) -> Any:
    bpy.ops.wm.ply_import(filepath=str(path), merge_verts=True)
    bpy.ops.object.shade_smooth_by_angle(angle=math.radians(50))
    return bpy.context.object


def make_wine(obj: Any, color: Triple, depth: float) -> None:
    """White light has the colour after `depth` metres."""
    shader(obj, "BsdfGlass", IOR=1.34, Roughness=0.0, Color=(1, 1, 1, 1))
    absorption = [-math.log(part) / depth for part in color]
    left = [1 - part / max(absorption) for part in absorption]
    shader(obj, "VolumeAbsorption", "Volume", Color=(*left, 1), Density=max(absorption))


def wax_ball(method: str) -> None:
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=6, radius=1.0)
    bpy.ops.object.shade_smooth()
    inputs: dict[str, Any] = {
        "Color": (0.8, 0.6, 0.5, 1.0),
        "Radius": (1.0, 0.5, 0.25),
        "Scale": 0.1,
    }
    shader(bpy.context.object, "SubsurfaceScattering", **inputs).falloff = method.upper()
    for name, direction, irradiance in (("Key", (-1, -1, 1), 2.0), ("Back", (1, 2, 0.5), 8.0)):
        sun = bpy.data.lights.new(name, "SUN")
        sun.energy, sun.angle = irradiance, 0.0
        aim(sun, direction)
    add_camera((0.0, -4.5, 0.0), (0, 0, 0), 30.0)
    bpy.context.scene.cycles.sample_clamp_indirect = 0.0


def wine_glass(folder: Path) -> None:
    """The scene of tests/graphs/wine_glass.ron, from the files that it gives."""
    glass = import_mesh(folder / "glass.ply")
    shader(glass, "BsdfGlass", IOR=1.5, Roughness=0.0, Color=(1, 1, 1, 1))
    make_wine(import_mesh(folder / "wine.ply"), (0.55, 0.03, 0.07), 0.025)
    bpy.ops.mesh.primitive_plane_add(size=1.0, location=(0, 0, -1e-4))
    shader(bpy.context.object, "BsdfDiffuse", Color=(0.6, 0.6, 0.6, 1))
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("Room")
    tree = scene.world.node_tree
    panorama = tree.nodes.new("ShaderNodeTexEnvironment")
    panorama.image = bpy.data.images.load(str(folder / "room.exr"))
    # Its middle lies toward +X, and Senrin's toward +Y.
    panorama.texture_mapping.rotation[2] = -math.pi / 2
    tree.links.new(panorama.outputs[0], tree.nodes["Background"].inputs["Color"])
    add_camera((0, -0.36, 0.16), (0, 0, 0.048), 21.0)
    cycles = scene.cycles
    cycles.max_bounces = cycles.transmission_bounces = cycles.glossy_bounces = 48
    cycles.diffuse_bounces, cycles.blur_glossy = 1, 0.0


def set_up(size: tuple[int, int], samples: int, threshold: float) -> Any:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.cycles.device = "CPU"
    scene.cycles.samples = samples
    scene.cycles.use_denoising = False
    scene.cycles.use_adaptive_sampling = threshold > 0
    scene.cycles.adaptive_threshold = threshold
    scene.cycles.pixel_filter_type = "BOX"
    return scene


def last_render(path: Path) -> NDArray[np.float32]:
    """Save the last render as EXR and return its linear RGB pixels."""
    bpy.data.images["Render Result"].save_render(str(path))
    image = bpy.data.images.load(str(path))
    return np.array(image.pixels[:], np.float32).reshape(-1, 4)[:, :3]


def write_room(path: Path) -> None:
    """A panorama of a room: a dim ceiling and floor, two windows and a small lamp."""
    up, around = np.meshgrid(np.linspace(-1, 1, 256), np.linspace(0, 1, 512), indexing="ij")
    light = (0.22 + 0.15 * up)[..., None] * np.array([1.0, 0.95, 0.85])
    for middle, width, low, high, color in (
        (0.12, 0.05, 0.1, 0.5, (9.0, 10.0, 12.0)),
        (0.62, 0.035, 0.15, 0.55, (7.0, 7.5, 8.0)),
        (0.85, 0.008, 0.5, 0.54, (120.0, 90.0, 55.0)),
    ):
        light[(abs(around - middle) < width) & (up > low) & (up < high)] = color
    image = bpy.data.images.new("Room", 512, 256, float_buffer=True)
    image.colorspace_settings.name = "Linear Rec.709"
    image.pixels = np.dstack([light, np.ones_like(up)]).ravel()
    image.file_format = "OPEN_EXR"
    image.save(filepath=str(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=256)
    parser.add_argument("--samples", type=int, default=64)
    parser.add_argument("--threshold", type=float, default=0, help="for adaptive sampling")
    parser.add_argument("--method", choices=METHODS, default="random_walk")
    parser.add_argument("--wine", type=Path, help="the folder of glass.ply and wine.ply")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--output", type=Path, help="save the image as EXR")
    args = parser.parse_args()

    runs, images = [], []
    with tempfile.TemporaryDirectory() as folder:
        scene = set_up((args.size, args.size), args.samples, args.threshold)
        if args.wine:
            write_room(args.wine.resolve() / "room.exr")
            wine_glass(args.wine.resolve())
        else:
            wax_ball(args.method)
        for seed in range(args.repeats + 1):  # Seed 0 is the warm-up.
            scene.cycles.seed = seed
            runs.append(clock(bpy.ops.render.render))
            images.append(last_render((args.output or Path(folder, "image.exr")).resolve()))
    report(
        "render",
        f"Blender {bpy.app.version_string} Cycles",
        method=args.method,
        size=args.size,
        samples=args.samples,
        threshold=args.threshold,
        mean_rgb=np.mean(images, axis=(0, 1), dtype=np.float64).round(4).tolist(),
        noise_rmse=round(float(np.sqrt(np.var(images, axis=0, ddof=1).mean())), 5),
        **summarize(runs[1:]),
    )


if __name__ == "__main__":
    main()
