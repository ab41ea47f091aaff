import ast
import json
import os
import subprocess
from pathlib import Path

import meshio
import numpy as np
import pytest
from conftest import ROOT
from PIL import Image

VALIDATE = """require("gltf-validator").validateBytes(new Uint8Array(fs.readFileSync("a.glb")))
    .then(report => console.log(JSON.stringify(report)))"""


@pytest.mark.parametrize(
    ("command", "glows"),
    [
        ("mixed.ron --frames 4 -o a.glb", False),
        ("mixed.ron --frames 1 -o dots.geometry=a.glb", False),
        ("firework --set stars=40 -o trails=a.glb", True),
        ("firework --set stars=40 -o tubes=a.glb", True),
        ("dam_break --set resolution=18 --frames 4 -o surface=a.glb", False),
    ],
)
def test_khronos_finds_nothing_wrong(senrin, command, glows):
    senrin(f"run {command}")
    modules = {**os.environ, "NODE_PATH": str(ROOT / "target/node-tools/node_modules")}
    report = json.loads(subprocess.check_output(["node", "-e", VALIDATE], env=modules))
    assert report["issues"]["numErrors"] + report["issues"]["numWarnings"] == 0, report["issues"]
    assert ("KHR_materials_emissive_strength" in report["info"].get("extensionsUsed", [])) == glows


def test_meshio_reads_vtk_and_stl(senrin):
    liquid = "run dam_break --set resolution=18 --frames 4"
    senrin(f"{liquid} -o particles=a.vtk -o particles=a.ply -o surface=b.stl -o surface=b.ply")
    vtk, ply = meshio.read("a.vtk"), meshio.read("a.ply")
    assert np.array_equal(vtk.points, ply.points) and len(vtk.cells[0]) == len(ply.points)
    assert np.array_equal(vtk.point_data["velocity"][:, 1], ply.point_data["vy"])
    assert np.array_equal(vtk.point_data["id"].ravel(), ply.point_data["id"])
    stl, ply = meshio.read("b.stl"), meshio.read("b.ply")
    assert np.array_equal(stl.points[stl.cells[0].data], ply.points[ply.cells[0].data])


def test_a_flipbook_has_alpha_and_leaves_other_pictures_their_sky(senrin):
    senrin("run firework_animated --set stars=50 --frames 20-24 -o a.flipbook.png -o a.##.png")
    layout, sheet = json.loads(Path("a.flipbook.json").read_text()), Image.open("a.flipbook.png")
    assert [layout[key] for key in ("image", "columns", "rows", "frames")] == [
        sheet.filename[-14:],
        3,
        2,
        5,
    ]
    assert (layout["frame_width"], layout["frame_height"], sheet.size) == (256, 192, (768, 384))
    cells = np.array(sheet)[..., 3].reshape(2, 192, 3, 256).transpose(0, 2, 1, 3).reshape(6, -1)
    assert (cells[:5].max(axis=1) > 100).all() and cells[:, 0].max() < 20 and cells[5].max() == 0
    assert Image.open("a.20.png").mode == "RGB"


def test_a_flipbook_of_a_mesh_has_no_floor(senrin):
    senrin("run figurine --frames 1 --size 48x48 -o a.flipbook.png")
    alpha = np.array(Image.open("a.flipbook.png"))[..., 3]
    assert alpha.max() == 255 and max(alpha[-1].max(), alpha[:, 0].max(), alpha[:, -1].max()) < 8


def test_a_presets_names_and_help_stay_text_in_python_stubs(senrin):
    odd = 'a"""\\\nimport os # \u2028é'
    text = json.dumps(odd, ensure_ascii=False)
    Path("presets").mkdir()
    for name in ("mine", "no way"):
        Path(f"presets/{name}.ron").write_text(
            f"""(format: 2, note: {text}, inputs: {{"from": (type: "choice", options: [{text}],
            help: {text}), "a, b": (type: "number")}})""",
            encoding="utf-8",
        )
    stubs = ast.parse(senrin("nodes --python mixed.ron"))
    adder = next(own for own in stubs.body if getattr(own, "name", "") == "Adder")
    mine = next(own for own in adder.body if own.name == "mine")
    assert ast.get_docstring(mine, clean=False).startswith(odd) and len(mine.body) == 1
    assert [own.arg for own in mine.args.kwonlyargs] == ["from_"]
