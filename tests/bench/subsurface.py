"""Time Senrin's subsurface models and Cycles' random walks to equal noise, and print the table.

Run it with a Python that has the packages in requirements.txt, on a quiet Linux machine.
"""

import json
import subprocess
import sys

from compare import HERE, build


def report(command: list[str]) -> dict[str, float]:
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return dict(json.loads([line for line in lines.splitlines() if line.startswith("{")][-1]))


def main() -> None:
    ours, script = build("subsurface"), [sys.executable, str(HERE / "subsurface_cycles.py")]
    rows = {
        f"Cycles, `{method}`": report([*script, "--method", method])
        for method in ("random_walk", "random_walk_legacy")
    }
    # Noise falls with the square root of the time.
    best = min(rows.values(), key=lambda row: row["wall_s"] * row["noise_rmse"] ** 2)
    for model in ("random_walk", "dipole"):
        options = ["--model", model, "--noise", str(best["noise_rmse"])]
        rows[f"Senrin, `{model}`"] = report([ours, *options])
    print("| renderer | samples | noise | time | times as fast, to equal noise |")
    print("|---|---|---|---|---|")
    for name, row in rows.items():
        # Less noise than was asked for earns nothing.
        seconds = row["wall_s"] * max(row["noise_rmse"] / best["noise_rmse"], 1) ** 2
        print(
            f"| {name} | {row['samples']} | {row['noise_rmse']:.4f} | {row['wall_s']:.2f} s "
            f"| {best['wall_s'] / seconds:.1f} |"
        )


if __name__ == "__main__":
    main()
