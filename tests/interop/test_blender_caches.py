"""Blender reads our Alembic and VDB. With PICTURES set to a folder, its renders go there."""

import os
import sys
from pathlib import Path

import numpy
import pytest
from in_blender import at_frame, bounds, bpy, imported, rendered

sys.path += map(str, Path(bpy.utils.resource_path("LOCAL")).glob("python/lib/*/site-packages"))


def column(data, name, field="vector", width=3, dtype="float32"):
    values = numpy.empty(len(data.attributes[name].data) * width, dtype)
    data.attributes[name].data.foreach_get(field, values)
    return values.reshape(-1, width)


def vertices(file):
    """The table of a PLY file's points."""
    header, body = Path(file).read_bytes().split(b"end_header\n", 1)
    count, *rows = header.decode().split("element vertex ")[1].split("element")[0].splitlines()
    types = {"float": "<f4", "int": "<i4", "uchar": "u1"}
    columns = [(name, types[kind]) for _, kind, name in map(str.split, rows)]
    return numpy.frombuffer(body, columns, int(count))


def vectors(table, prefix=""):
    return numpy.stack([table[prefix + axis] for axis in "xyz"], axis=1)


def make_glow(scene, kind, attribute):
    material = bpy.data.materials.new("own")
    nodes = material.node_tree.nodes
    source = nodes.new("ShaderNodeAttribute")
    source.attribute_name = attribute
    material.node_tree.links.new(
        source.outputs["Color"], nodes["Principled BSDF"].inputs["Emission Color"]
    )
    nodes["Principled BSDF"].inputs["Emission Strength"].default_value = 8
    next(own for own in scene.objects if own.type == kind).data.materials.append(material)


@pytest.mark.parametrize(("output", "kind"), [("surface", "MESH"), ("particles", "POINTCLOUD")])
def test_a_liquid_has_our_points_and_velocities_at_each_frame(senrin, output, kind):
    files = f"-o {output}=a.abc -o {output}=a.##.ply"
    senrin(f"run dam_break --set resolution=32 --frames 5-20 {files}")
    scene = imported("a.abc")
    assert (scene.frame_start, scene.frame_end) == (5, 20)
    for frame in (5, 20, 12):
        thing = at_frame(scene, frame, kind)
        table = vertices(f"a.{frame:02}.ply")
        positions, velocities = vectors(table), vectors(table, "v")
        assert numpy.allclose(thing.matrix_world, numpy.eye(4), atol=1e-6)
        assert numpy.array_equal(column(thing.data, "position"), positions)
        assert numpy.array_equal(column(thing.data, "velocity"), velocities)
    if kind == "MESH":
        corners = column(thing.data, ".corner_vert", "value", 1, "int32").reshape(-1, 3)
        assert numpy.linalg.det(positions[corners]).sum() > 0, "it is inside out"
    with_liquid = rendered(scene, f"alembic_{output}", sky=1)
    # The sky alone has 0.3 of red, which is 0.584 in sRGB.
    assert with_liquid[0] != pytest.approx(0.584, abs=0.003)


def test_what_comes_and_goes_is_there_at_the_right_frames(senrin):
    senrin("run mixed.ron -o a.abc")
    scene = imported("a.abc")
    scene.render.fps = 30
    ring = at_frame(scene, 1, "CURVES").data
    assert (len(ring.curves), len(ring.points)) == (1, 6)
    for frame, count in [(2, 0), (3, 2)]:
        dots = at_frame(scene, frame, "POINTCLOUD")
        assert (0 if dots.hide_render else len(dots.data.points)) == count
    assert column(dots.data, "Cd", "color", 4)[0] == pytest.approx([1, 0.25, 0, 1])
    assert column(dots.data, '2("é")}', "value", 1)[0] == 7


def test_a_firework_has_its_widths_and_glows(senrin):
    shell = "run firework --set stars=500 --set samples=24 --set burn.radius=0.3 --frames 1"
    senrin(f"{shell} -o trails=trails.abc -o tubes=tubes.abc")
    curves = at_frame(imported("trails.abc"), 1, "CURVES").data
    assert (len(curves.curves), len(curves.points)) == (500, 500 * 24)
    assert column(curves, "radius", "value", 1).max() == pytest.approx(0.3, rel=0.5)
    scene = imported("tubes.abc")
    make_glow(scene, "MESH", "Col")
    red, green, _ = rendered(scene, "alembic_firework", sky=0)
    assert red > 0.02 and red > green


def volume_in(scene, file):
    bpy.ops.object.volume_import(filepath=os.path.abspath(file))
    thing = next(own for own in scene.objects if own.type == "VOLUME")
    assert thing.data.grids.load(), thing.data.grids.error_message
    return thing


def test_smoke_keeps_its_amount_and_its_place(senrin):
    import openvdb

    senrin("run festival --frames 305 -o smoke=a.vdb -o smoke=a.ply -o smoke=a.glb")
    puffs, grid = vertices("a.ply"), openvdb.read("a.vdb", "density")
    (low, high), cell = grid.evalActiveVoxelBoundingBox(), grid.transform.voxelSize()[0]
    values = numpy.zeros(numpy.subtract(high, low) + 1, "float32")
    grid.copyToArray(values, ijk=low)
    amounts = puffs["smoke"].astype("float64")
    assert grid.gridClass == openvdb.GridClass.FOG_VOLUME
    assert values.sum(dtype="float64") * cell**3 == pytest.approx(amounts.sum(), rel=1e-3)
    sums = [values.sum(axis=tuple({0, 1, 2} - {axis}), dtype="float64") for axis in range(3)]
    middle = [numpy.average(range(len(own)), weights=own) for own in sums]
    wanted = numpy.average(vectors(puffs), axis=0, weights=amounts)
    # A trail's puff lies along its segment, and not at its start.
    assert grid.transform.indexToWorld(tuple(numpy.add(low, middle))) == pytest.approx(
        wanted, abs=5
    )

    scene = imported("a.glb")
    bpy.data.objects.remove(next(own for own in scene.objects if own.type == "MESH"))
    empty = rendered(scene, "vdb_smoke", sky=0.3)
    assert volume_in(scene, "a.vdb").data.grids[0].name == "density"
    assert rendered(scene, "vdb_smoke", sky=0.3) != pytest.approx(empty, rel=0.001)


def test_a_level_set_sequence_is_the_liquids_surface(senrin, inspect):
    files = "-o surface=a.##.vdb -o surface=a.##.ply -o surface=a.abc"
    senrin(f"run dam_break --set resolution=32 --frames 11-12 {files}")
    scene = imported("a.abc")
    thing = next(own for own in scene.objects if own.type == "MESH")
    volume = volume_in(scene, "a.11.vdb")
    volume.hide_render = volume.data.is_sequence = True
    volume.data.frame_start, volume.data.frame_offset, volume.data.frame_duration = 11, 10, 2
    thing.modifiers.clear()
    modifier = thing.modifiers.new("surface", "VOLUME_TO_MESH")
    modifier.object, modifier.grid_name, modifier.threshold = volume, "surface", 0
    modifier.use_smooth_shade = True
    for frame in (11, 12):
        mesh, wanted = at_frame(scene, frame, "MESH"), inspect(f"a.{frame}.ply")
        cell = inspect(f"a.{frame}.vdb")["grids"][0]["cell"]
        low, high = bounds(mesh, [own.co for own in mesh.data.vertices])
        assert low + high == pytest.approx(wanted["bbox_min"] + wanted["bbox_max"], abs=cell)
    rendered(scene, "vdb_level_set", sky=1)
