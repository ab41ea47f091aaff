"""Make the models beside this file, with Blender as a Python module.

An arm from z = 1 to 2 turns a quarter turn about X at z = 1, and a green crate slides from x = 3
to 5. A 50 mm camera, rolled 20 degrees, slides from x = 0 to 1. All go evenly, from frame 1 to
frame 25. The packed files come from the first:

    gltf-pipeline -i arm.glb -o arm_draco.glb -d --draco.quantizePositionBits 14 \\
        --draco.quantizeNormalBits 10
    gltfpack -i arm.glb -o arm_meshopt.glb -cc -kn -af 24
"""

import math
from pathlib import Path

import bpy

HERE = Path(__file__).resolve().parent

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.frame_end = 25
bpy.context.preferences.edit.keyframe_new_interpolation_type = "LINEAR"

bpy.ops.object.armature_add(location=(0, 0, 1))
rig = bpy.context.object
bone = rig.pose.bones[0]
bone.rotation_mode = "XYZ"

bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 1.5))
arm = bpy.context.object
arm.name = "arm"
arm.vertex_groups.new(name=bone.name).add(range(8), 1, "REPLACE")
arm.modifiers.new("skin", "ARMATURE").object = rig
arm.parent = rig
arm.matrix_parent_inverse = rig.matrix_world.inverted()

bpy.ops.mesh.primitive_cube_add(size=1)
crate = bpy.context.object
crate.name = "crate"
green = bpy.data.materials.new("green")
green.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (
    0,
    0.5,
    0,
    1,
)
crate.data.materials.append(green)

bpy.ops.object.camera_add(rotation=(math.pi / 2, math.radians(20), 0))
camera = bpy.context.object
camera.name = "lens"
bpy.context.scene.camera = camera

for frame, share in ((1, 0), (25, 1)):
    bone.rotation_euler.x = share * math.pi / 2
    bone.keyframe_insert("rotation_euler", frame=frame)
    camera.location = (share, -10, 1)
    camera.keyframe_insert("location", frame=frame)
    crate.location.x = 3 + 2 * share
    crate.keyframe_insert("location", frame=frame)
for action in bpy.data.actions:
    for curve in action.layers[0].strips[0].channelbags[0].fcurves:
        for key in curve.keyframe_points:
            key.interpolation = "LINEAR"
bpy.context.scene.frame_set(1)

bpy.ops.export_scene.gltf(filepath=str(HERE / "arm.glb"), export_cameras=True)
bpy.ops.export_scene.fbx(
    filepath=str(HERE / "arm.fbx"),
    bake_anim_use_all_actions=False,
    bake_anim_use_nla_strips=False,
    bake_anim_simplify_factor=0,
)
bpy.ops.export_scene.fbx(
    filepath=str(HERE / "arm_actions.fbx"), bake_anim_simplify_factor=0
)
for extension in ("usda", "usdc", "usdz"):
    bpy.ops.wm.usd_export(
        filepath=str(HERE / f"arm.{extension}"), export_animation=True
    )
bpy.ops.wm.alembic_export(
    filepath=str(HERE / "arm.abc"), face_sets=True, as_background_job=False
)
