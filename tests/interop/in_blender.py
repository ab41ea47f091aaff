"""Imports files into Blender, and renders them."""

import os

import pytest

bpy = pytest.importorskip("bpy")


def imported(file):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if file.endswith("glb"):
        bpy.ops.import_scene.gltf(filepath=file)
    elif file.endswith("abc"):
        bpy.ops.wm.alembic_import(filepath=os.path.abspath(file), as_background_job=False)
    else:
        bpy.ops.wm.usd_import(filepath=file, import_all_materials=True)
    return bpy.context.scene


def at_frame(scene, frame, kind):
    scene.frame_set(frame)
    found = next(own for own in scene.objects if own.type == kind)
    return found.evaluated_get(bpy.context.evaluated_depsgraph_get())


def bounds(thing, points):
    placed = [thing.matrix_world @ point for point in points]
    return [[pick(point[axis] for point in placed) for axis in range(3)] for pick in (min, max)]


def rendered(scene, name, sky):
    """The mean red, green and blue through the file's camera."""
    scene.camera = next(own for own in scene.objects if own.type == "CAMERA")
    scene.world = bpy.data.worlds.new("sky")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (
        sky * 0.3,
        sky * 0.5,
        sky,
        1,
    )
    sun = bpy.data.objects.new("sun", bpy.data.lights.new("sun", "SUN"))
    sun.data.energy, sun.rotation_euler = 3 * sky, (0.8, 0.5, 0)
    scene.collection.objects.link(sun)
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 12, False
    scene.render.resolution_x, scene.render.resolution_y = 480, 360
    scene.view_settings.view_transform = "Standard"
    scene.render.filepath = os.path.abspath(f"{os.environ.get('PICTURES', '.')}/{name}.png")
    bpy.ops.render.render(write_still=True)
    pixels = bpy.data.images.load(scene.render.filepath).pixels[:]
    return [4 * sum(pixels[channel::4]) / len(pixels) for channel in range(3)]
