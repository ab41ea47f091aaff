"""Time the shipped examples and the large particle and instance jobs, for docs/performance.md."""

import json
import subprocess
import sys
import tempfile
from typing import Any

from running import ROOT, build, run

EXAMPLES = [
    "swarm",
    "bouncing_sparks",
    "morph",
    "wheel",
    "waterfall",
    "dissolve",
    "lightning",
    "runner",
]


LIQUIDS = ["wine_pour", "milk_crown", "honey", "boat_wake", "paint_mix"]


def node_seconds(arguments: list[str]) -> dict[str, float]:
    done = subprocess.run([build("senrin"), *arguments, "--json"], check=True, capture_output=True)
    nodes: list[dict[str, Any]] = json.loads(done.stdout)["nodes"]
    return {node["name"]: node["seconds"] for node in nodes}


def row(name: str, arguments: list[str], frames: int = 1) -> None:
    """The whole process with an empty cache, for each frame."""
    with tempfile.TemporaryDirectory() as folder:
        command = [own.replace("OUT", folder) for own in [*arguments, "--cache=OUT/cache"]]
        result = run([build("senrin"), *command], whole=True)
    print(f"| {name} | {result.seconds / frames:.2f} s | {result.peak_mib:.0f} MiB |", flush=True)


def liquids() -> None:
    print("| example | bake | memory | its own frame |\n|---|---|---|---|")
    for name in LIQUIDS:
        with tempfile.TemporaryDirectory() as folder:
            senrin, cache = build("senrin"), f"--cache={folder}"
            bake = run([senrin, "cache", "bake", name, cache], whole=True)
            picture = run([senrin, "run", name, f"-o{folder}/a.jpg", cache], whole=True)
        figures = f"{bake.seconds:.0f} s | {bake.peak_mib:.0f} MiB | {picture.seconds:.0f} s"
        print(f"| `{name}` | {figures} |", flush=True)


def main() -> None:
    print("| job | time | memory |\n|---|---|---|")
    for name in EXAMPLES:
        row(f"`{name}`, its own frame", ["run", name, "-o", "OUT/a.jpg"])
    particles = ["cache", "bake", str(ROOT / "tests/graphs/speed_particles.ron")]
    row("A million particles, a step", particles, 35)
    row("The same on a moving collider", [*particles, "--set=sway=0.5"], 35)
    instances = str(ROOT / "tests/graphs/speed_instances.ron")
    row("A million instances, rendered", ["run", instances, "-o", "OUT/a.jpg"])
    with tempfile.TemporaryDirectory() as folder:
        firework = ["run", "firework", "--set=stars=100000", f"-o{folder}/a.jpg"]
        runs = [node_seconds(firework) for _ in range(3)]
    for node in ("trails", "burn"):
        seconds = sorted(own[node] for own in runs)[1]
        print(f"| `firework` with 100,000 stars: `{node}` | {seconds:.2f} s | |")


if __name__ == "__main__":
    liquids() if sys.argv[1:] == ["liquids"] else main()
