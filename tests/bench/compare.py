"""Run Senrin beside Blender and print the table for docs/performance.md.

Run it with a Python that has the packages in requirements.txt, on a quiet Linux machine.
"""

import json
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROUNDS = 5
WORKLOADS = {
    "10,000 lines": ["--stars", "10000"],
    "10,000 tubes": ["--stars", "10000", "--tubes"],
    "100,000 lines": ["--stars", "100000"],
}


@dataclass
class Result:
    milliseconds: float
    peak_mib: float


def build(bench: str) -> str:
    """Return the path of a benchmark's release executable."""
    command = ["cargo", "bench", "--no-run", "--bench", bench, "--message-format=json"]
    built = subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE, text=True)
    messages = [json.loads(line) for line in built.stdout.splitlines()]
    return next(
        str(m["executable"])
        for m in messages
        if m.get("executable") and m["target"]["name"] == bench
    )


def run(command: list[str]) -> Result:
    """Run a program whose last line of output is its JSON report."""
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    assert process.stdout
    lines = [line for line in process.stdout if line.startswith("{")]
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return Result(1000 * json.loads(lines[-1])["wall_s"], usage.ru_maxrss / 1024)


def typical(results: list[Result]) -> Result:
    return Result(
        statistics.median(result.milliseconds for result in results),
        max(result.peak_mib for result in results),
    )


def main() -> None:
    programs = [[build("trails")], [sys.executable, str(HERE / "firework_blender.py")]]
    print("| workload | Senrin | Blender | times as fast | Senrin's memory | Blender's |")
    print("|---|---|---|---|---|---|")
    for name, flags in WORKLOADS.items():
        # Taking turns shares out whatever else the machine is doing.
        rounds = [[run(program + flags) for program in programs] for _ in range(ROUNDS)]
        ours, theirs = (typical(list(results)) for results in zip(*rounds, strict=True))
        print(
            f"| {name} | {ours.milliseconds:.1f} ms | {theirs.milliseconds:.1f} ms "
            f"| {theirs.milliseconds / ours.milliseconds:.1f} "
            f"| {ours.peak_mib:.0f} MiB | {theirs.peak_mib:.0f} MiB |"
        )


if __name__ == "__main__":
    main()
