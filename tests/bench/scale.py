"""Print the time and memory of jobs at their usual size and at ten times that."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from running import ROOT, build, run

TOO_LARGE = [
    "firework --set stars=100000000",
    "firework --size 30000x30000",
    "dam_break --set resolution=900",
    "subsurface --size 30000x30000",
]


def graph(folder: Path, nodes: list[str]) -> str:
    (folder / "g.ron").write_text(f"(format: 2, nodes: {{{', '.join(nodes)}}})")
    return str(folder / "g.ron")


def mesh(folder: Path, times: int) -> str:
    torus = f'"t": (kind: "torus", ports: {{"segments": {500 * times}, "sides": 500}})'
    made = [build("senrin"), "run", graph(folder, [torus]), f"-ot.geometry={folder}/t.ply"]
    subprocess.run(made, check=True)
    return f"run firework --set mesh={folder}/t.ply -o stars={folder}/a.ply"


def stars(folder: Path, times: int) -> str:
    return f"run firework --set stars={100_000 * times} --set samples=16 -o {folder}/a.png"


def nodes(folder: Path, times: int) -> str:
    link = '"n{}": (kind: "transform", ports: {{"geometry": Wire("n{}.geometry"), "rotate": 1}})'
    chain = ['"n0": (kind: "sphere")', *(link.format(i + 1, i) for i in range(500 * times))]
    return f"run {graph(folder, chain)} -o n{500 * times}.geometry={folder}/a.ply"


def merges(folder: Path, times: int) -> str:
    ports = '"a": Wire("n{}.geometry"), "b": Wire("n0.geometry")'
    links = (
        f'"n{i + 1}": (kind: "merge", ports: {{{ports.format(i)}}})' for i in range(100 * times)
    )
    chain = ['"n0": (kind: "sphere")', *links]
    return f"run {graph(folder, chain)} -o n{100 * times}.geometry={folder}/a.ply"


def attributes(folder: Path, times: int) -> str:
    ports = '"geometry": Wire("n{0}.geometry"), "name": "a{0}"'
    count = 300 * times
    links = (
        f'"n{i + 1}": (kind: "set_attribute", ports: {{{ports.format(i)}}})' for i in range(count)
    )
    chain = ['"n0": (kind: "sphere")', *links]
    return f"run {graph(folder, chain)} -o n{count}.geometry={folder}/a.stl"


def frames(folder: Path, times: int) -> str:
    dam = ROOT / "tests/graphs/big_dam.ron"
    return f"cache bake {dam} --set resolution=20 --frames 1-{240 * times} --cache {folder}"


def picture(folder: Path, times: int) -> str:
    return f"run firework --size {'3840x2160' if times > 1 else '1214x683'} -o {folder}/a.png"


def cloud(count: int) -> list[str]:
    """Return the nodes of points that move, as densely packed for any count."""
    place = f"{count ** (1 / 3):.1f} * random_vector(id) + time"
    ports = f'"count": {count}, "position": Wire("place.value")'
    return [
        f'"place": (kind: "expression", ports: {{"formula": "{place}"}})',
        f'"dots": (kind: "points", ports: {{{ports}}})',
    ]


def alembic(folder: Path, times: int) -> str:
    frames = f"--frames 1-{24 * times}"
    return f"run {graph(folder, cloud(100_000))} {frames} -o dots.geometry={folder}/a.abc"


def texture(folder: Path, times: int) -> str:
    frames = f"--frames 1-{24 * times}"
    return f"run {graph(folder, cloud(50_000))} {frames} -o dots.geometry={folder}/a.vat.png"


def fog(folder: Path, times: int) -> str:
    ports = '"geometry": Wire("dots.geometry"), "cell": 0.5, "radius": 0.7'
    nodes = [*cloud(200_000 * times), f'"fog": (kind: "fog_volume", ports: {{{ports}}})']
    return f"run {graph(folder, nodes)} -o fog.volume={folder}/a.vdb"


def volume(folder: Path, times: int) -> str:
    subprocess.run([build("senrin"), *fog(folder, times).split()], check=True)
    return f"inspect {folder}/a.vdb"


def wedge(folder: Path, times: int) -> str:
    return f"wedge firework --vary seed=1..{10 * times}:{10 * times} -o {folder}/a.png"


def particles(folder: Path, times: int) -> str:
    rain = f"{ROOT}/tests/graphs/speed_particles.ron --set points.count={100_000 * times}"
    return f"run {rain} --frames 24 --cache {folder} -o {folder}/a.bgeo"


def instances(folder: Path, times: int) -> str:
    rings = f"{ROOT}/tests/graphs/speed_instances.ron --set points.count={100_000 * times}"
    return f"run {rings} --size 400x300 -o {folder}/a.png"


def iterations(folder: Path, times: int) -> str:
    step = '"t": (kind: "transform", ports: {"geometry": Input("g"), "rotate": 1})'
    ports = 'inputs: {"g": (type: "geometry")}, outputs: {"g": (from: Wire("t.geometry"))}'
    given = f'ports: {{"g": Wire("s.geometry"), "iterations": {10_000 * times}}}'
    loop = f'"loop": (group: (zone: "repeat", {ports}, nodes: {{{step}}}), {given})'
    file = graph(folder, ['"s": (kind: "box")', loop])
    return f"run {file} -o loop.g={folder}/a.ply"


def main() -> None:
    jobs: dict[str, Callable[[Path, int], str]] = {
        "A firework from 5 million triangles": mesh,
        "A million stars": stars,
        "A chain of 5,000 nodes": nodes,
        "A chain of 1,000 merged spheres": merges,
        "A chain of 3,000 attributes": attributes,
        "2,400 cached frames": frames,
        "A 4K picture": picture,
        "A million particles, for 24 frames": particles,
        "A million instances, rendered": instances,
        "100,000 iterations of a loop": iterations,
        "240 frames of 100,000 points, as Alembic": alembic,
        "240 frames of 50,000 sparks, as a texture": texture,
        "2 million puffs of fog, as VDB": fog,
        "Reading that VDB file": volume,
        "A wedge of 100 fireworks": wedge,
    }
    print(
        "| job | time | times a tenth of the job | memory | times a tenth |\n|---|---|---|---|---|"
    )
    for name, job in jobs.items():
        with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
            sizes = ((Path(first), 1), (Path(second), 10))
            small, large = (run([build("senrin"), *job(*size).split()], True) for size in sizes)
        print(
            f"| {name} | {large.seconds:.2f} s | {large.seconds / small.seconds:.1f} "
            f"| {large.peak_mib:.0f} MiB | {large.peak_mib / small.peak_mib:.1f} |",
            flush=True,
        )
    for words in TOO_LARGE:
        command, started = ["prlimit", "--as=4000000000", build("senrin"), "run"], time.time()
        ran = subprocess.run(
            [*command, *words.split()], check=False, capture_output=True, text=True
        )
        print(
            f"{words}: status {ran.returncode} in {time.time() - started:.2f} s: {ran.stderr}",
            end="",
        )


if __name__ == "__main__":
    main()
