"""Build and run one side of a benchmark."""

import json
import os
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


@dataclass
class Result:
    seconds: float
    peak_mib: float
    report: dict[str, Any] = field(default_factory=dict)


@cache
def build(name: str) -> str:
    """Return the path of a benchmark's release executable, or of `senrin` itself."""
    what = [] if name == "senrin" else ["--package", "senrin-bench", "--bench", name]
    options = ["--release", "--no-default-features", "--message-format=json"]
    command = ["cargo", "build", *what, *options]
    built = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True)
    messages = [json.loads(line) for line in built.stdout.splitlines()]
    return next(
        str(m["executable"])
        for m in messages
        if m.get("executable") and m["target"]["name"] == name
    )


def run(command: list[str], whole: bool = False, threads: int = 0) -> Result:
    """Take the time from a program's last line of JSON, or time the `whole` process."""
    started, environment = time.perf_counter(), {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=environment
    )
    assert process.stdout
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        raise SystemExit(f"{' '.join(command)} failed:\n{output[-2000:]}")
    report = json.loads(["{}", *(line for line in output.splitlines() if line.startswith("{"))][-1])
    return Result(seconds if whole else report["wall_s"], usage.ru_maxrss / 1024, report)


def typical(results: tuple[Result, ...]) -> Result:
    seconds = statistics.median(result.seconds for result in results)
    return Result(seconds, max(result.peak_mib for result in results), results[0].report)
