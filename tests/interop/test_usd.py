import math
import re
from pathlib import Path

import meshio
import numpy as np
import pytest
from pxr import Gf, Usd, UsdGeom, UsdValidation

DAM = "run dam_break --set resolution=18 --frames 3-6"


def opened(file):
    stage = Usd.Stage.Open(file)
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    # This build of USD has no definitions of shaders.
    validators = [own for own in validators if "ShaderSdr" not in own.GetMetadata().name]
    errors = UsdValidation.ValidationContext(validators).Validate(stage)
    assert [error.GetMessage() for error in errors] == []
    assert (UsdGeom.GetStageUpAxis(stage), UsdGeom.GetStageMetersPerUnit(stage)) == ("Z", 1)
    return stage


def values(stage, path, frame):
    return np.array(stage.GetAttributeAtPath(f"/World/{path}").Get(frame) or [])


def test_a_firework_is_still_curves_with_colours_and_widths(senrin):
    senrin("run firework --set stars=30 --set samples=9 -o trails=a.usda -o trails=a.ply")
    # meshio reads no edges.
    Path("a.ply").write_bytes(
        re.sub(rb"(?s)element edge.*?(?=end_header)", b"", Path("a.ply").read_bytes())
    )
    stage, ply = opened("a.usda"), meshio.read("a.ply")
    assert not stage.GetAttributeAtPath("/World/curves.points").ValueMightBeTimeVarying()
    assert list(values(stage, "curves.curveVertexCounts", 1)) == [9] * 30
    assert np.array_equal(values(stage, "curves.points", 1), ply.points)
    assert np.array_equal(values(stage, "curves.primvars:id", 1), ply.point_data["id"][::9])
    assert np.allclose(values(stage, "curves.widths", 1), 2 * ply.point_data["radius"])
    linear = values(stage, "curves.primvars:displayColor", 1)[:, 1]
    encoded = np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    assert np.abs(255 * encoded - ply.point_data["green"].astype(np.uint8)).max() < 1


@pytest.mark.parametrize(("written", "read"), [("{}.usda",) * 2, ("{}.##.usda", "{}.clips.usda")])
def test_a_liquid_changes_its_topology(senrin, written, read):
    for output in ("surface", "particles"):
        senrin(DAM, f"-o{output}={written.format(output)}", f"-o{output}={output}.##.ply")
    surface, particles = opened(read.format("surface")), opened(read.format("particles"))
    assert (surface.GetStartTimeCode(), surface.GetEndTimeCode()) == (3, 6)
    for frame in range(3, 7):
        mesh, dots = (meshio.read(f"{name}.{frame:02}.ply") for name in ("surface", "particles"))
        corners = values(surface, "mesh.points", frame)[
            values(surface, "mesh.faceVertexIndices", frame)
        ]
        assert np.array_equal(corners, mesh.points[mesh.cells[0].data.ravel()])
        assert np.array_equal(values(particles, "points.points", frame), dots.points)
        assert np.array_equal(values(particles, "points.ids", frame), dots.point_data["id"])
        assert np.array_equal(
            values(particles, "points.velocities", frame)[:, 2], dots.point_data["vz"]
        )


@pytest.mark.parametrize(
    ("written", "read"), [("a.usda",) * 2, ("a @ é##.usda", "a @ éclips.usda")]
)
def test_points_appear_on_time_and_the_camera_sees_its_target(senrin, written, read):
    senrin("run mixed.ron -o", written)
    stage = opened(read)
    assert stage.GetTimeCodesPerSecond() == 30
    assert [len(values(stage, "points.points", frame)) for frame in range(1, 5)] == [0, 0, 2, 2]
    assert list(values(stage, "curves.curveVertexCounts", 2)) == [6]
    assert values(stage, "mesh.extent", 2).tolist() == [[-0.5, 4, 8.5], [0.5, 6, 11.5]]
    assert set(values(stage, "mesh.primvars:_2______", 2)) == {7}
    frustum = UsdGeom.Camera.Get(stage, "/World/camera").GetCamera(2).frustum
    to_target = (Gf.Vec3d(0, 5, 10) - frustum.position).GetNormalized()
    assert frustum.position == (3, -20, 4) and frustum.ComputeUpVector()[2] > 0.9
    assert Gf.IsClose(frustum.ComputeViewDirection(), to_target, 1e-5)
    assert math.isclose(frustum.GetFOV(True), 25, rel_tol=1e-4)
    assert math.isclose(frustum.ComputeAspectRatio(), 1.5, rel_tol=1e-4)


def test_a_frame_without_points_has_an_empty_extent(senrin):
    senrin("run mixed.ron -o a.usda")
    stage = opened("a.usda")
    extent = UsdGeom.Boundable(stage.GetPrimAtPath("/World/points")).GetExtentAttr()
    assert Gf.Range3f(*extent.Get(1)) == Gf.Range3f() and Gf.Range3f().IsEmpty()
    assert not Gf.Range3f(*extent.Get(3)).IsEmpty()


@pytest.mark.parametrize(("written", "read"), [("a.usda",) * 2, ("a.##.usda", "a.clips.usda")])
def test_instances_stay_instances_and_stand_where_their_copies_do(senrin, written, read):
    Path("pile.ron").write_text(
        """(format: 2, outputs: {"pile": (from: Wire("pile.geometry"))}, nodes: {
        "box": (kind: "box"), "ring": (kind: "torus", ports: {"segments": 5, "sides": 3}),
        "place": (kind: "expression", ports: {"formula": "frame * random_vector(id)"}),
        "turn": (kind: "expression", ports: {"formula": "360 * random_vector(id, 1)"}),
        "points": (kind: "points", ports: {"count": 6, "position": Wire("place.value")}),
        "tinted": (kind: "set_attribute",
            ports: {"geometry": Wire("points.geometry"), "name": "color", "value": 0.5}),
        "pile": (kind: "instance", ports: {"points": Wire("tinted.geometry"), "scale": (1, 2, 3),
            "rotate": Wire("turn.value"),
            "shapes": [Wire("box.geometry"), Wire("ring.geometry")]})})"""
    )
    senrin(f"run pile.ron --frames 1-3 -o {written} -o a.##.ply")
    stage = opened(read)
    instancer = UsdGeom.PointInstancer(stage.GetPrimAtPath("/World/instances"))
    shapes = [
        UsdGeom.Mesh(stage.GetPrimAtPath(own)) for own in instancer.GetPrototypesRel().GetTargets()
    ]
    for frame in (1, 3):
        stands = instancer.ComputeInstanceTransformsAtTime(frame, frame)
        picks = instancer.GetProtoIndicesAttr().Get(frame)
        copies = sorted(zip(picks, stands, strict=True), key=lambda own: own[0])
        points = [
            stand.Transform(Gf.Vec3d(point))
            for pick, stand in copies
            for point in shapes[pick].GetPointsAttr().Get(frame)
        ]
        # Rotations are half floats, with 11 bits.
        assert np.abs(np.array(points) - meshio.read(f"a.0{frame}.ply").points).max() < 0.01
    assert values(stage, "instances.primvars:displayColor", 1).shape == (6, 3)
