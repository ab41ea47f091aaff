"""Run Senrin beside its peers, and print the table for docs/performance.md.

Run it with a Python that has the packages in requirements.txt, on a quiet Linux machine.
Name some of `trails`, `general`, `dam`, `shots`, `surface`, `opening`, `subsurface` and `wine`
to run only those.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator

from running import HERE, ROOT, Result, build, run, typical

# Senrin on two threads and on one, and the peer.
Sides = tuple[Result, Result, Result]
Rows = Iterator[tuple[str, Sides]]


def script(name: str, *flags: str) -> list[str]:
    return [sys.executable, str(HERE / name), *flags]


def medians(rounds: list[Sides]) -> Sides:
    two, one, peer = map(typical, zip(*rounds, strict=True))
    return two, one, peer


def in_turns(ours: list[str], theirs: list[str], rounds: int, whole: bool = False) -> Sides:
    """Taking turns shares out whatever else the machine is doing."""
    results = [
        (run(ours, whole, 2), run(ours, whole, 1), run(theirs, whole)) for _ in range(rounds)
    ]
    return medians(results)


def trails() -> Rows:
    for name, flags in {
        "10,000 lines": ["--stars", "10000"],
        "10,000 tubes": ["--stars", "10000", "--tubes"],
        "100,000 lines": ["--stars", "100000"],
    }.items():
        yield name, in_turns([build("trails"), *flags], script("firework_blender.py", *flags), 5)
    ours = [
        build("senrin"),
        "run",
        str(ROOT / "tests/graphs/trails.ron"),
        "--set=scatter.count=10000",
    ]
    theirs = script("firework_blender.py", "--stars", "10000", "--repeats", "0")
    yield "10,000 lines, whole process", in_turns(ours, theirs, 5, whole=True)
    with tempfile.TemporaryDirectory() as folder:
        settings = ["--set=stars=10000", "--set=samples=64", "--set=scatter=random"]
        ours = [build("senrin"), "run", "firework", *settings, f"--output=trails={folder}/t.ply"]
        yield "The same from `firework`, to a file", in_turns(ours, theirs, 9, whole=True)


def general() -> Rows:
    for name in ("fields", "nearest", "raycast", "loop"):
        yield (
            name.title(),
            in_turns([build("general"), name], script("general_blender.py", name), 3),
        )


def bake(shot: str, resolution: int, threads: int) -> Result:
    command = [build("senrin"), "cache", "bake", str(ROOT / f"tests/graphs/big_{shot}.ron")]
    with tempfile.TemporaryDirectory() as cache:
        return run([*command, f"--set=resolution={resolution}", f"--cache={cache}"], True, threads)


def beside_mantaflow(shot: str, resolution: int, rounds: int = 1) -> Sides:
    flags = [f"--shot={shot}", f"--resolution={resolution}", "--no-mesh"]
    theirs = [str(HERE / "flip_blender.sh"), *flags]
    return medians(
        [(bake(shot, resolution, 2), bake(shot, resolution, 1), run(theirs)) for _ in range(rounds)]
    )


def dam() -> Rows:
    yield "Dam break at 64", beside_mantaflow("dam", 64, 3)
    yield "Dam break at 128", beside_mantaflow("dam", 128)


def shots() -> Rows:
    for name, shot in (("Pour", "pour"), ("Moving obstacle", "paddle"), ("Honey", "honey")):
        yield f"{name} at 64", beside_mantaflow(shot, 64)


def surface() -> Rows:
    for name, size in (("260,000", "84"), ("1,000,000", "132")):
        ours, theirs = (
            [build("liquid"), "surface", "--size", size],
            script("surface_splashsurf.py", "--size", size),
        )
        yield f"Surface of {name} particles", in_turns(ours, theirs, 3)


def opening() -> Rows:
    peer, source = str(ROOT / "target/opening_openvdb"), str(HERE / "opening_openvdb.cpp")
    subprocess.run(
        ["g++", "-std=c++17", "-O3", source, "-o", peer, "-lopenvdb", "-ltbb", "-lImath"],
        check=True,
    )
    for size in ("128", "256"):
        yield (
            f"Opening at {size}",
            in_turns([build("liquid"), "opening", "--size", size], [peer, "--size", size], 3),
        )


def quickest_of_cycles(variants: list[list[str]]) -> Result:
    """Each is tried with and without adaptive sampling."""
    samplings: tuple[list[str], ...] = ([], ["--samples=256", "--threshold=0.05"])
    results = [
        run(script("render_cycles.py", *flags, *sampling))
        for flags in variants
        for sampling in samplings
    ]
    # Noise falls with the square root of the time.
    best = min(results, key=lambda own: own.seconds * own.report["noise_rmse"] ** 2)
    best.report["peer"] += ", adaptive" if best.report["threshold"] else ""
    return best


def to_equal_noise(name: str, graph: str, settings: list[str], peer: Result) -> tuple[str, Sides]:
    ours = [build("render"), str(ROOT / "tests/graphs" / graph)]
    ours += [f"--noise={peer.report['noise_rmse']}", *(f"--set={own}" for own in settings)]
    even = run(ours, threads=2)
    ours.append(f"--samples={even.report['samples']}")
    adaptive = run([*ours, "--adaptive"], threads=2)
    if adaptive.seconds < even.seconds:
        return f"{name}, adaptive", (adaptive, run([*ours, "--adaptive"], threads=1), peer)
    samples = even.report["samples"]
    return f"{name}, {samples} sample{'s' * (samples > 1)}", (even, run(ours, threads=1), peer)


def subsurface() -> Rows:
    peer = quickest_of_cycles([["--method=random_walk"], ["--method=random_walk_legacy"]])
    peer.report["peer"] += f", `{peer.report['method']}`"
    for model in ("random_walk", "dipole"):
        yield to_equal_noise(f"`{model}`", "wax_ball.ron", [f"model={model}"], peer)


def wine() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        meshes = [f"--output={name}={folder}/{name}.ply" for name in ("glass", "wine")]
        run([build("senrin"), "run", str(ROOT / "tests/graphs/wine_glass.ron"), *meshes], True)
        peer = quickest_of_cycles([[f"--wine={folder}"]])
        settings = [f"room.file={folder}/room.exr"]
        yield to_equal_noise("Wine", "wine_glass.ron", settings, peer)
        settings.append("render.caustics=1000000")
        yield to_equal_noise("Wine, all caustics", "wine_glass.ron", settings, peer)


def duration(result: Result) -> str:
    return f"{result.seconds:.3g} s" if result.seconds >= 1 else f"{1000 * result.seconds:.3g} ms"


def main() -> None:
    workloads = {
        own.__name__: own
        for own in (trails, general, dam, shots, surface, opening, subsurface, wine)
    }
    print(
        "| workload | peer | Senrin | the peer | times as fast "
        "| Senrin's memory | the peer's | 1 to 2 threads |"
    )
    print("|---|---|---|---|---|---|---|---|")
    for workload in sys.argv[1:] or workloads:
        for name, (ours, single, theirs) in workloads[workload]():
            print(
                f"| {name} | {theirs.report['peer']} | {duration(ours)} | {duration(theirs)} "
                f"| {theirs.seconds / ours.seconds:.1f} | {ours.peak_mib:.0f} MiB "
                f"| {theirs.peak_mib:.0f} MiB | {single.seconds / ours.seconds:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
