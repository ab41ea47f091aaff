"""Installs the add-on into Blender from its zip. WHEEL names the wheel, and PICTURES a folder."""

import os
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

pytestmark = pytest.mark.skipif("WHEEL" not in os.environ, reason="WHEEL is not set")
PACKAGE = Path(__file__).resolve().parents[1] / "blender/package.py"
MODULE = "bl_ext.user_default.senrin_objects"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blender")
    os.environ["BLENDER_USER_RESOURCES"] = str(folder)
    bpy = pytest.importorskip("bpy")
    subprocess.run([sys.executable, PACKAGE, os.environ["WHEEL"], folder / "a.zip"], check=True)
    bpy.ops.extensions.package_install_files(
        filepath=str(folder / "a.zip"), repo="user_default", enable_on_install=True
    )
    return bpy


@pytest.fixture
def bpy(installed):
    installed.ops.wm.read_homefile(use_empty=True)
    return installed


def added(bpy, preset, **inputs):
    bpy.ops.senrin.add(preset=preset)
    thing = bpy.context.object
    for name, value in inputs.items():
        thing[f"senrin_{name}"] = value
    return updated(bpy, thing)


def updated(bpy, thing):
    """As when a value is changed in the panel."""
    thing.update_tag()
    bpy.context.view_layer.update()
    return thing


def positions(thing):
    return numpy.array([own.co for own in thing.data.vertices], "float32").reshape(-1, 3)


def error_of(thing):
    return thing.senrin.error


def test_the_object_follows_its_inputs_and_the_timeline(bpy):
    import senrin

    thing, graph = added(bpy, "peony", stars=40), senrin.open("peony")
    graph.set(stars=40)
    thing.senrin.start_frame = 11
    for frame in (140, 160):
        bpy.context.scene.frame_set(frame + 10)
        trails = graph.evaluate("trails", frame)
        assert len(trails.positions) and numpy.array_equal(positions(thing), trails.positions)
        assert len(thing.data.edges) == len(trails.positions) - len(trails.polylines)
    assert (
        thing.id_properties_ui("senrin_stars").as_dict()["description"]
        == graph.inputs["stars"].help
    )


def test_a_blender_mesh_is_its_mesh_and_a_saved_file_goes_on(bpy):
    bpy.ops.mesh.primitive_plane_add()
    plane, thing = bpy.context.object, added(bpy, "firework", stars=30, scatter=1, samples=4)
    thing.senrin.output = "stars"
    stars = positions(updated(bpy, thing))
    assert len(stars) == 30 and numpy.linalg.matrix_rank(stars - stars[0], tol=1e-4) == 2
    plane.modifiers.new("thick", "SOLIDIFY").thickness = 1
    stars = positions(updated(bpy, plane) and thing)
    assert numpy.linalg.matrix_rank(stars - stars[0], tol=1e-4) == 3

    for frame, count in ((1, 10), (11, 20)):
        thing["senrin_stars"] = count
        thing.keyframe_insert('["senrin_stars"]', frame=frame)
    bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("a.blend"))
    bpy.ops.wm.open_mainfile(filepath=os.path.abspath("a.blend"))
    for frame, count in ((11, 20), (1, 10)):
        bpy.context.scene.frame_set(frame)
        assert len(bpy.data.objects["firework"].data.vertices) == count


def test_a_failure_keeps_the_mesh_and_says_why(bpy):
    thing = added(bpy, "firework", stars=5, samples=2)
    thing["senrin_mesh"] = "gone.obj"
    assert len(positions(updated(bpy, thing))) == 10 and "gone.obj" in error_of(thing)
    thing["senrin_mesh"] = ""
    assert error_of(updated(bpy, thing)) == ""
    thing.senrin.graph = "firewrok"
    assert "did you mean `firework`" in error_of(updated(bpy, thing))
    thing.senrin.graph = "firework"
    assert thing["senrin_stars"] == 5 and error_of(updated(bpy, thing)) == ""


def test_a_linked_duplicate_gets_a_mesh_of_its_own(bpy):
    thing = added(bpy, "firework", stars=5, samples=2)
    twin = thing.copy()
    twin["senrin_stars"] = 9
    bpy.context.collection.objects.link(twin)
    assert len(positions(updated(bpy, twin))) == 18 and len(positions(thing)) == 10


def test_each_preset_in_the_menu_can_be_added_and_its_panel_drawn(bpy):
    interface, drawn = sys.modules[MODULE].interface, []

    class Layout:
        def prop(self, owner, name, **_):
            drawn.append(owner.path_resolve(name))

        def __getattr__(self, _):
            return lambda *_, **__: self

    for name, _, _ in interface.graph_names():
        thing = bpy.data.objects.new(name, bpy.data.meshes.new(name))
        thing.senrin.graph = name
        panel, context = (
            type("Panel", (), {"layout": Layout()}),
            type("Context", (), {"object": thing}),
        )
        interface.SENRIN_PT_object.draw(panel, context)
        assert thing.senrin.output and not error_of(thing), name
    assert len(drawn) > 10 * len(interface.graph_names())


def test_an_animation_renders_with_a_new_mesh_at_each_frame(bpy):
    bpy.ops.mesh.primitive_monkey_add()
    added(bpy, "pattern")
    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=(0, -330, 190), rotation=(numpy.pi / 2, 0, 0))
    scene.camera = bpy.context.object
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 16, False
    scene.render.resolution_x, scene.render.resolution_y = 640, 480
    scene.frame_start, scene.frame_end, scene.frame_step = 1, 156, 155
    scene.render.filepath = os.path.abspath(f"{os.environ.get('PICTURES', '.')}/addon_")
    bpy.ops.render.render(animation=True)
    before, burst = (
        numpy.array(bpy.data.images.load(f"{scene.render.filepath}{frame:04}.png").pixels[:])[::4]
        for frame in (1, 156)
    )
    assert (before > 0.2).sum() == 0 and (burst > 0.2).sum() > 200
