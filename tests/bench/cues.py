"""Time frames of shows with cues and smoke, and print the table for docs/performance.md.

Give it an earlier `senrin` program to compare with. It needs a quiet Linux machine.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from running import ROOT, build, run

FPS = 24
FRAMES = 48
CUES_A_SECOND = 5000 / 1200
SHELLS = ("peony", "chrysanthemum", "ring", "willow", "crackle", "pistil")


def cued(folder: Path, seconds: int) -> list[str]:
    """Return the command for a show that ends at 20 minutes, so that all end alike."""
    cues = range(int((1200 - seconds) * CUES_A_SECOND), 5000)
    rows = (f"{i / CUES_A_SECOND:.3f},{SHELLS[i % 6]},{i * 137 % 600 - 300}" for i in cues)
    sheet = folder / f"{seconds}.csv"
    sheet.write_text("\n".join(["time,shell,x", *rows]))
    frames = f"--frames={1200 * FPS - FRAMES + 1}-{1200 * FPS}"
    graph = str(ROOT / "tests/graphs/cued.ron")
    return [build("senrin"), "run", graph, f"--set=cues={sheet}", "--size=1280x720", frames]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        finale, ending = f"--frames=577-{576 + FRAMES}", f"--frames=265-{264 + FRAMES}"
        jobs = {
            "`show`, in the earlier program": [sys.argv[1], "run", "show", finale],
            "`show`, which has no smoke": [build("senrin"), "run", "show", finale],
            "`festival`, in smoke": [build("senrin"), "run", "festival", ending],
            "125 cues in 30 s, in smoke": cued(Path(folder), 30),
            "5,000 cues in 20 minutes, in smoke": cued(Path(folder), 1200),
        }
        rounds = [
            [run([*command, "-o", f"{folder}/####.png"], whole=True) for command in jobs.values()]
            for _ in range(3)
        ]
    times = [statistics.median(own.seconds for own in runs) for runs in zip(*rounds, strict=True)]
    print("| show | a frame | share of the first | memory |\n|---|---|---|---|")
    for name, seconds, result in zip(jobs, times, rounds[0], strict=True):
        share, memory = seconds / times[0], result.peak_mib
        print(f"| {name} | {1000 * seconds / FRAMES:.0f} ms | {share:.2f} | {memory:.0f} MiB |")


if __name__ == "__main__":
    main()
