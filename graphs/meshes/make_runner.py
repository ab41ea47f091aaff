"""Make runner.glb, with Blender as a Python module: a figure that runs on the spot, facing -Y."""

import math
from pathlib import Path

import bpy
from mathutils import Matrix

CYCLE_FRAMES = 18

# Each joint's parent, place and thickness. Those with ".L" are mirrored.
JOINTS: dict[str, tuple[str | None, tuple[float, float, float], float]] = {
    "hips": (None, (0, 0, 1.0), 0.135),
    "waist": ("hips", (0, 0, 1.16), 0.115),
    "chest": ("waist", (0.01, 0, 1.40), 0.155),
    "neck": ("chest", (0.01, 0, 1.57), 0.05),
    "jaw": ("neck", (0.035, 0, 1.65), 0.095),
    "crown": ("jaw", (0.025, 0, 1.81), 0.115),
    "shoulder.L": ("chest", (0, 0.22, 1.45), 0.066),
    "elbow.L": ("shoulder.L", (0, 0.28, 1.17), 0.046),
    "wrist.L": ("elbow.L", (0, 0.29, 0.93), 0.032),
    "fist.L": ("wrist.L", (0, 0.29, 0.82), 0.052),
    "thigh.L": ("hips", (0, 0.11, 0.87), 0.1),
    "knee.L": ("thigh.L", (0, 0.11, 0.52), 0.06),
    "calf.L": ("knee.L", (-0.012, 0.11, 0.38), 0.068),
    "ankle.L": ("calf.L", (0, 0.11, 0.07), 0.04),
    "toe.L": ("ankle.L", (0.2, 0.11, 0.03), 0.036),
}
for name, (parent, (x, y, z), radius) in list(JOINTS.items()):
    if name.endswith(".L"):
        JOINTS[name.replace(".L", ".R")] = (parent.replace(".L", ".R"), (x, -y, z), radius)


def body() -> bpy.types.Object:
    names = list(JOINTS)
    edges = [(names.index(own[0]), i) for i, own in enumerate(JOINTS.values()) if own[0]]
    mesh = bpy.data.meshes.new("body")
    mesh.from_pydata([own[1] for own in JOINTS.values()], edges, [])
    figure = bpy.data.objects.new("body", mesh)
    bpy.context.collection.objects.link(figure)
    figure.modifiers.new("skin", "SKIN")
    for point, own in zip(mesh.skin_vertices[0].data, JOINTS.values(), strict=True):
        point.radius = (own[2], own[2])
    figure.modifiers.new("smooth", "SUBSURF").levels = 2
    figure.select_set(True)
    bpy.context.view_layer.objects.active = figure
    bpy.ops.object.convert(target="MESH")
    bpy.ops.object.shade_smooth()
    return figure


def skeleton() -> bpy.types.Object:
    """Each bone is named after the joint that it ends at."""
    bpy.ops.object.armature_add(enter_editmode=True)
    bones = bpy.context.object.data.edit_bones
    bones.remove(bones[0])
    for name, (parent, place, _) in JOINTS.items():
        bone = bones.new(name)
        bone.head, bone.tail = JOINTS[parent][1] if parent else (0, 0, 0.9), place
        bone.parent = bones[parent] if parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return bpy.context.object


def swings(phase: float) -> dict[str, float]:
    """How far each bone swings forward, in degrees, at an angle through the cycle."""
    angles = {"waist": -11.0, "jaw": 8.0}
    for side, own in ((".L", phase), (".R", phase + math.pi)):
        angles["knee" + side] = 16 + 44 * math.sin(own)
        angles["calf" + side] = -56 - 44 * math.cos(own + 0.45) + 10 * math.cos(2 * own + 2.2)
        angles["toe" + side] = -12 + 18 * math.sin(own - 0.6)
        angles["elbow" + side] = -6 - 48 * math.sin(own)
        angles["wrist" + side] = 88 - 16 * math.sin(own)
    return angles


bpy.ops.wm.read_factory_settings(use_empty=True)
figure, rig = body(), skeleton()
figure.select_set(True)
bpy.ops.object.parent_set(type="ARMATURE_AUTO")
for frame in range(CYCLE_FRAMES + 1):
    phase = math.tau * frame / CYCLE_FRAMES
    for name, degrees in swings(phase).items():
        bone = rig.pose.bones[name]
        rest = bone.bone.matrix_local.to_3x3()
        turn = Matrix.Rotation(-math.radians(degrees), 3, "Y")
        bone.rotation_quaternion = (rest.inverted() @ turn @ rest).to_quaternion()
        bone.keyframe_insert("rotation_quaternion", frame=frame + 1)
    hips = rig.pose.bones["hips"]
    hips.location.y = -0.02 - 0.04 * math.cos(2 * phase)
    hips.keyframe_insert("location", frame=frame + 1)
rig.animation_data.action.name = "run"
# It is built along +X, and most models face -Y.
rig.rotation_euler.z = -math.pi / 2
bpy.ops.export_scene.gltf(filepath=str(Path(__file__).resolve().with_name("runner.glb")))
