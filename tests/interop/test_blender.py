"""With PICTURES set to a folder, these leave Blender's renders there."""

import math

import pytest
from in_blender import at_frame, bounds, bpy, imported, rendered


@pytest.mark.parametrize("file", ["a.usda", "a.glb", "a.abc"])
def test_orientation_scale_colour_and_camera(senrin, file):
    senrin("run mixed.ron --frames 1 -o", file)
    scene = imported(file)
    box, camera = at_frame(scene, 1, "MESH"), at_frame(scene, 1, "CAMERA")
    corners = [box.data.vertices[i].co for face in box.data.polygons for i in face.vertices]
    assert bounds(box, corners) == [pytest.approx([-0.5, 4, 8.5]), pytest.approx([0.5, 6, 11.5])]
    colors = box.data.color_attributes["Col" if file == "a.abc" else 0]
    assert colors.data[0].color[:3] == pytest.approx((1, 0.25, 0), abs=0.01)
    target = camera.matrix_world.inverted() @ type(corners[0])((0, 5, 10))
    assert target[:] == pytest.approx((0, 0, -math.dist((3, -20, 4), (0, 5, 10))), abs=1e-3)
    assert math.degrees(camera.data.angle_y) == pytest.approx(25, abs=0.01)


@pytest.mark.parametrize(("output", "file"), [("trails", "a.usda"), ("tubes", "a.glb")])
def test_a_firework_glows(senrin, output, file):
    senrin(
        f"run firework --set stars=500 --set samples=24 --set burn.radius=0.3 -o {output}={file}"
    )
    scene = imported(file)
    if output == "trails":
        curves = at_frame(scene, 1, "CURVES").data
        assert (len(curves.curves), len(curves.points)) == (500, 500 * 24)
        scene.objects["curves"].data.materials.append(bpy.data.materials["stars"])
    red, green, blue = rendered(scene, f"firework_{output}", sky=0)
    assert red > 0.02 and red > 1.2 * max(green, blue)


@pytest.mark.parametrize(("written", "read"), [("a.usda",) * 2, ("a.##.usda", "a.clips.usda")])
def test_a_liquid_plays_on_time(senrin, inspect, written, read):
    senrin(
        f"run dam_break --set resolution=36 --frames 4-14 -o surface={written} -o surface=##.ply"
    )
    scene = imported(read)
    assert (scene.frame_start, scene.frame_end, scene.render.fps) == (4, 14, 24)
    for frame in (4, 9, 14):
        liquid, facts = at_frame(scene, frame, "MESH"), inspect(f"{frame:02}.ply")
        assert len(liquid.data.polygons) == facts["triangles"]
        low, high = bounds(liquid, [vertex.co for vertex in liquid.data.vertices])
        assert low + high == pytest.approx(facts["bbox_min"] + facts["bbox_max"], abs=1e-5)
    assert rendered(scene, "liquid", sky=0.6)[0] > 0.48


def test_the_uvs_of_a_ply(senrin):
    with open("t.obj", "w") as file:
        file.write("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.5\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n")
    senrin("run firework --set mesh=t.obj -o mesh.geometry=a.ply")
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.wm.ply_import(filepath="a.ply")
    uvs = bpy.context.scene.objects[0].data.uv_layers[0].data
    assert [tuple(corner.uv) for corner in uvs] == [(0.25, 0.5), (1, 0), (0, 1)]
