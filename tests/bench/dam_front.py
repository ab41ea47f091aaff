"""Plot the front of a dam break against Martin and Moyce (1952): dam_front.py PICTURE."""

import os
import subprocess
import sys
import tempfile

import matplotlib.pyplot as plt
import meshio
import numpy as np

# Figure 3 of the paper, as digitised in PySPH.
MEASURED_T = [0.832, 1.219, 1.997, 2.547, 3.345, 4.034, 4.418, 5.091]
MEASURED_Z = [1.217, 1.474, 2.292, 2.995, 4.134, 4.944, 5.881, 6.980]
WIDTH, FPS, FRAMES = 0.05715, 120, 35


def fronts(cells: int) -> list[float]:
    """At each frame, in column widths, with `cells` across the column."""
    tank, column = f"{9 * WIDTH},{WIDTH / 2},{2.5 * WIDTH}", f"{WIDTH},{WIDTH},{2 * WIDTH}"
    settings = [f"tank={tank}", f"column={column}", f"resolution={9 * cells}"]
    with tempfile.TemporaryDirectory() as folder:
        command = [os.environ.get("SENRIN", "senrin"), "run", "dam_break", f"--cache={folder}"]
        command += [f"--fps={FPS}", f"--frames=1-{FRAMES}", f"-oparticles={folder}/##.ply"]
        subprocess.run(command + [f"--set={setting}" for setting in settings], check=True)
        frames = (meshio.read(f"{folder}/{frame + 1:02}.ply") for frame in range(FRAMES))
        return [float(np.percentile(frame.points[:, 0], 99.9)) / WIDTH for frame in frames]


def main() -> None:
    times = np.arange(FRAMES) / FPS * np.sqrt(2 * 9.81 / WIDTH)
    figure, axes = plt.subplots(figsize=(6, 3.6), layout="constrained")
    for cells, style in ((16, "-"), (32, "--")):
        front = fronts(cells)
        axes.plot(times, front, style, label=f"Senrin, {cells} cells across the column")
        print(cells, np.round(100 * (np.interp(MEASURED_T, times, front) / MEASURED_Z - 1)), "%")
    axes.plot(MEASURED_T, MEASURED_Z, "ko", label="Martin and Moyce")
    axes.set(xlabel="time, t √(2g/b)", ylabel="front, in column widths")
    axes.legend(frameon=False)
    figure.savefig(sys.argv[1], dpi=100)


if __name__ == "__main__":
    main()
