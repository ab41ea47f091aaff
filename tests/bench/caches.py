"""Time the Python package and weigh the caches, and print the tables for docs/performance.md.

Run it with a Python that has the package installed.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy
import senrin

from running import build, run

IMPORT = (
    "import time; start = time.perf_counter(); import senrin; print(time.perf_counter() - start)"
)
POINTS = 1_000_000
CACHES = {
    "A liquid's particles": ["dam_break", "--frames=13-24", "particles"],
    "A liquid's surface": ["dam_break", "--frames=13-24", "surface"],
    "A shell's trails": ["peony", "--frames=130-141", "trails"],
}


def median_milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(9):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def time_python() -> None:
    imports = [float(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(9)]
    graph = senrin.Graph()
    points, positions = graph.add.line(count=POINTS).geometry, numpy.ones((POINTS, 3), "float32")
    taker = graph.add.transform()
    rows = {
        "`import senrin`": 1000 * statistics.median(imports),
        "A million points that are cached, to NumPy": median_milliseconds(
            lambda: points.evaluate().positions
        ),
        "A million points from NumPy, into a port": median_milliseconds(
            lambda: taker.set(geometry=senrin.Geometry(positions))
        ),
    }
    print("| job | time |\n|---|---|")
    print(*(f"| {name} | {own:.2g} ms |" for name, own in rows.items()), "", sep="\n")


def weigh_caches(folder: Path) -> None:
    print("| 12 frames of | `.usda` | `.abc` | share | `.vat.png` |\n|---|---|---|---|---|")
    for name, (graph, frames, output) in CACHES.items():
        cells, sizes = [], []
        for file in (folder / "a.usda", folder / "a.abc", folder / "a.vat.png"):
            command = [build("senrin"), "run", graph, frames, f"--cache={folder}/cache"]
            run(command + [f"-o{output}={folder}/warm.simcache"], whole=True)
            seconds = run(command + [f"-o{output}={file}"], whole=True).seconds
            sizes.append(file.stat().st_size)
            cells.append(f"{sizes[-1] / 1e6:.1f} MB in {seconds:.2f} s")
        print(f"| {name} | {cells[0]} | {cells[1]} | {sizes[1] / sizes[0]:.2f} | {cells[2]} |")


if __name__ == "__main__":
    time_python()
    with tempfile.TemporaryDirectory() as scratch:
        weigh_caches(Path(scratch))
