"""Make grids.vdb beside this file, with the OpenVDB library that comes with Blender."""

import sys
from pathlib import Path

import bpy

sys.path += map(
    str, Path(bpy.utils.resource_path("LOCAL")).glob("python/lib/*/site-packages")
)

import openvdb

flow = openvdb.Vec3SGrid()
flow.name = "flow"
flow.fill((0, 0, 0), (1, 1, 1), (1, 2, 3))

ball = openvdb.createLevelSetSphere(radius=1, center=(1, 2, 3), voxelSize=0.125)
ball.name = "ball"

# x + 10 y + 100 z in a box of voxels, and beside it a box that is large enough for tiles.
ramps = []
for name, kind in [("density", "Float"), ("halved", "Float"), ("double", "Double")]:
    ramp = getattr(openvdb, f"{kind}Grid")()
    ramp.name, ramp.saveFloatAsHalf = name, name == "halved"
    ramp.transform = openvdb.createLinearTransform(0.5)
    ramp.transform.postTranslate((10, 0, 0))
    ramp.fill((128, 0, 0), (263, 127, 127), 7)
    for x in range(-4, 9):
        for y in range(1, 10):
            for z in range(9):
                ramp.getAccessor().setValueOn((x, y, z), x + 10 * y + 100 * z)
    ramps.append(ramp)

twin = ramps[0].copy()
twin.name = "twin"
twin.transform = openvdb.createLinearTransform(2)

openvdb.write(str(Path(__file__).with_name("grids.vdb")), [flow, ball, *ramps, twin])
