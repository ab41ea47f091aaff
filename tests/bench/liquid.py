"""Run Senrin's liquid beside Mantaflow, splashsurf and OpenVDB, and print the table.

Run it with a Python that has the packages in requirements.txt, on a quiet Linux machine.
Name some of `dam`, `surface` and `opening` to run only those.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from compare import HERE, Result, build, run

ROOT = HERE.parent.parent
Row = tuple[str, Result, Result]


def bake(resolution: int) -> Result:
    """The whole process, with its cache."""
    with tempfile.TemporaryDirectory() as cache:
        graph, setting = str(ROOT / "tests/graphs/big_dam.ron"), f"resolution={resolution}"
        program = os.environ.get("SENRIN", str(ROOT / "target/release/senrin"))
        started = time.perf_counter()
        process = subprocess.Popen(
            [program, "cache", "bake", graph, "--set", setting, "--cache", cache],
            stdout=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit("the bake failed")
        return Result(1000 * (time.perf_counter() - started), usage.ru_maxrss / 1024)


def dam() -> Iterator[Row]:
    for resolution in (64, 128):
        command = [str(HERE / "flip_blender.sh"), "--resolution", str(resolution), "--no-mesh"]
        peer = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
        theirs = Result(1000 * peer["wall_s"], peer["peak_rss_mib"])
        yield f"Dam break at {resolution} | Mantaflow", bake(resolution), theirs


def surface() -> Iterator[Row]:
    ours, script = build("liquid"), [sys.executable, str(HERE / "surface_splashsurf.py")]
    for name, size in (("260,000", "84"), ("1,000,000", "132")):
        flags = ["--size", size]
        results = run([ours, "surface", *flags]), run([*script, *flags])
        yield f"Surface of {name} particles | splashsurf", *results


def opening() -> Iterator[Row]:
    ours, peer = build("liquid"), str(ROOT / "target/opening_openvdb")
    source, libraries = str(HERE / "opening_openvdb.cpp"), ["-lopenvdb", "-ltbb", "-lImath"]
    subprocess.run(["g++", "-std=c++17", "-O3", source, "-o", peer, *libraries], check=True)
    for size in ("128", "256"):
        flags = ["--size", size]
        yield f"Opening at {size} | OpenVDB", run([ours, "opening", *flags]), run([peer, *flags])


def main() -> None:
    workloads = {"dam": dam, "surface": surface, "opening": opening}
    if "SENRIN" not in os.environ:
        subprocess.run(["cargo", "build", "--release"], cwd=HERE, check=True)
    print("| workload | peer | Senrin | the peer | times as fast | Senrin's memory | the peer's |")
    print("|---|---|---|---|---|---|---|")
    for workload in sys.argv[1:] or workloads:
        for name, ours, theirs in workloads[workload]():
            print(
                f"| {name} | {ours.milliseconds / 1000:.3g} s | {theirs.milliseconds / 1000:.3g} s "
                f"| {theirs.milliseconds / ours.milliseconds:.1f} "
                f"| {ours.peak_mib:.0f} MiB | {theirs.peak_mib:.0f} MiB |",
                flush=True,
            )


if __name__ == "__main__":
    main()
