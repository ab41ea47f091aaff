"""three.js plays vertex-animation textures in Chromium. With PICTURES set, its frames go there."""

import base64
import io
import json
import os
import queue
import shutil
import signal
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy
import pytest
from conftest import ROOT
from PIL import Image

THREE = ROOT / "target/node-tools/node_modules/three"
CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM or not THREE.is_dir(), reason="run .ci/run once")

# Senrin's own picture of `shape`, at a frame that may be fractional.
SHOT = """(format: 2, inputs: {"at": (type: "number")},
outputs: {"shape": (from: Wire("shape.geometry")), "image": (from: Wire("render.image"))},
nodes: {%s
"held": (kind: "hold_frame", ports: {"value": Wire("shape.geometry"), "frame": Input("at")}),
"object": (kind: "object", ports: {"geometry": Wire("held.value")}),
"camera": (kind: "camera", ports: {"position": (4, -4, 2.5), "target": (1.5, 0.5, 0.4),
    "field_of_view": 32, "width": 480, "height": 360}),
"render": (kind: "render",
    ports: {"scene": Wire("object.scene"), "camera": Wire("camera.camera"), "samples": 4})})"""
LIQUID = """"water": (graph: "dam_break/dam_break.ron", ports: {"resolution": 24}),
"shape": (kind: "transform", ports: {"geometry": Wire("water.surface")}),"""
# Two more are born at each frame. They fly straight, and are coloured and sized by their number.
SPARKS = """"count": (kind: "expression", ports: {"formula": "10 + 2 * round(frame)"}),
"dots": (kind: "points", ports: {"count": Wire("count.value")}),
"shape": (kind: "wrangle", ports: {"geometry": Wire("dots.geometry"), "formula":
    "@velocity = 3 * random_direction(index); @position = vec(1.5, 0.5, 0.4) + @velocity * time;
    @radius = 0.04 + 0.002 * index; @color = rgb(1, 0.25, 0)"}),"""
FLAGS = (
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--user-data-dir=profile",
    # Without this it would end as soon as the page had loaded.
    "--remote-debugging-port=0",
)


class Handler(SimpleHTTPRequestHandler):
    def do_POST(self):
        self.server.reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_error(404)

    def log_message(self, *_):
        pass


def played(seconds, name):
    Path("three").symlink_to(THREE)
    shutil.copy(ROOT / "docs/vat_player.js", ".")
    shutil.copy(ROOT / "tests/interop/vat_page.html", ".")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=os.getcwd())) as server:
        server.reports = queue.Queue()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        flags = list(FLAGS)
        flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        page = f"http://127.0.0.1:{server.server_port}/vat_page.html#{','.join(map(str, seconds))}"
        with subprocess.Popen([CHROMIUM, *flags, page], start_new_session=True) as browser:
            try:
                report = server.reports.get(timeout=180)
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                server.shutdown()
    assert report["errors"] == []
    pictures = [Image.open(io.BytesIO(base64.b64decode(own))) for own in report["pictures"]]
    for number, picture in enumerate(pictures if "PICTURES" in os.environ else []):
        picture.save(f"{os.environ['PICTURES']}/three_{name}_{number}.png")
    return [numpy.asarray(picture) for picture in pictures]


def is_within_a_pixel(mask, other):
    """Whether nearly every pixel of `mask` is in `other`, or beside it."""
    steps = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    grown = numpy.any([numpy.roll(other, step, axis=(0, 1)) for step in steps], axis=0)
    return (mask & ~grown).sum() < 0.005 * mask.sum()


@pytest.mark.parametrize(
    ("kind", "nodes", "frames"),
    [("mesh", LIQUID, [3, 9, 16]), ("sparks", SPARKS, [5, 9.4, 9.6, 16])],
    ids=["liquid", "sparks"],
)
def test_it_covers_what_our_own_frames_cover(senrin, kind, nodes, frames):
    senrin("pack dam_break dam_break")
    Path("shot.ron").write_text(SHOT % nodes)
    senrin("run shot.ron --frames 3-16 -o shape=shot.vat.png")
    # The liquid has a camera of its own, which would be the one exported.
    Path("camera.ron").write_text(SHOT % SPARKS)
    senrin("run camera.ron -o shape=camera.glb")
    assert json.loads(Path("shot.vat.json").read_text())["kind"] == kind
    theirs = played([(frame - 3) / 24 for frame in frames], kind)
    masks = []
    for frame, picture in zip(frames, theirs, strict=True):
        senrin(f"run shot.ron --set at={frame} -o image=ours.png")
        ours, mask = numpy.asarray(Image.open("ours.png"))[..., 3] > 127, picture[..., 3] > 127
        assert is_within_a_pixel(mask, ours) and is_within_a_pixel(ours, mask), frame
        masks.append(ours)
    assert not is_within_a_pixel(masks[2], masks[0])
    if kind == "sparks":
        # 137 is the sRGB of a quarter.
        assert numpy.median(theirs[0][masks[0]], axis=0) == pytest.approx([255, 137, 0, 255], abs=1)
