"""Other programs read Senrin's files and run its jobs. docs/pipeline.md says how to run these."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("SENRIN", str(ROOT / "target/debug/senrin"))
# A mesh, a closed line and two points, of which the count and the place change at frame 3.
MIXED = """(format: 1, fps: 30, frames: (1, 4), outputs: {"all": (from: Wire("painted.geometry"))},
nodes: {
"time": (kind: "time"), "box": (kind: "box", ports: {"size": (1, 2, 3), "center": (0, 5, 10)}),
"count": (kind: "expression", ports: {"formula": "a < 3 ? 0 : 2", "a": Wire("time.frame")}),
"ring": (kind: "circle", ports: {"count": 5}),
"dots": (kind: "points", ports: {"count": Wire("count.value")}),
"merged": (kind: "merge",
    ports: {"a": Wire("box.geometry"), "b": Wire("ring.geometry"), "c": Wire("dots.geometry")}),
"odd": (kind: "set_attribute",
    ports: {"geometry": Wire("merged.geometry"), "name": "2(\\"é\\")}", "value": 7}),
"tint": (kind: "expression", ports: {"formula": "vec(1, 0.25, 0)"}),
"painted": (kind: "set_attribute",
    ports: {"geometry": Wire("odd.geometry"), "name": "color", "value": Wire("tint.value")}),
"view": (kind: "camera", ports: {"position": (3, -20, 4), "target": (0, 5, 10),
    "field_of_view": 25, "width": 300, "height": 200})})"""


@pytest.fixture
def senrin(tmp_path, monkeypatch):
    """Runs the program in an empty folder, and returns what it prints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SENRIN_CACHE", str(tmp_path / "local_cache"))
    Path("mixed.ron").write_text(MIXED)

    def run(words, *more):
        return subprocess.check_output([PROGRAM, *words.split(), *more], text=True)

    return run


@pytest.fixture
def inspect(senrin):
    return lambda file: json.loads(senrin("inspect --json", file))
