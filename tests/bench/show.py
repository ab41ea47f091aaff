"""Run a show and one ten times as long, and print the table for docs/performance.md.

It needs only Python, and a quiet Linux machine.
"""

import statistics

from running import ROOT, build, run

FPS = 24
ROUNDS_A_SECOND = 2
LENGTHS_IN_SECONDS = (30, 300)
MOST_RATIO = 1.3


def cost(seconds: int, first: int, last: int, width: int) -> tuple[float, float]:
    """Return a frame's milliseconds, and the process's peak MiB."""
    settings = {
        "rounds": seconds * ROUNDS_A_SECOND,
        "night.width": width,
        "night.height": width * 9 // 16,
    }
    command = [build("senrin"), "run", str(ROOT / "tests/graphs/steady_show.ron")]
    command += [f"--frames={first}-{last}", *(f"--set={k}={v}" for k, v in settings.items())]
    result = run(command, whole=True)
    return 1000 * result.seconds / (last - first + 1), result.peak_mib


def row(name: str, width: int, frames: int, repeats: int) -> float:
    """Print the cost of each show's last frames, and return the larger ratio."""
    rounds = [
        [cost(s, s * FPS - frames + 1, s * FPS, width) for s in LENGTHS_IN_SECONDS]
        for _ in range(repeats)
    ]
    (short_ms, short_mib), (long_ms, long_mib) = (
        [statistics.median(values) for values in zip(*runs, strict=True)]
        for runs in zip(*rounds, strict=True)
    )
    print(
        f"| {name} | {short_ms:.0f} ms | {long_ms:.0f} ms | {long_ms / short_ms:.2f} "
        f"| {short_mib:.0f} MiB | {long_mib:.0f} MiB | {long_mib / short_mib:.2f} |"
    )
    return float(max(long_ms / short_ms, long_mib / short_mib))


def main() -> None:
    print("| frames | 30 s show | 300 s show | ratio | memory, 30 s | memory, 300 s | ratio |")
    print("|---|---|---|---|---|---|---|")
    worst = max(row("24 at 1280 by 720", 1280, 24, 3), row("240 at 64 by 36", 64, 240, 3))
    if worst > MOST_RATIO:
        raise SystemExit(f"the longer show costs {worst:.2f} times as much")


if __name__ == "__main__":
    main()
