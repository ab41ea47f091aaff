"""Synthesise jingle.ogg: 15 seconds at 120 beats a minute, from a first beat at 0.5 s.

It needs ffmpeg.
"""

import math
import random
import subprocess
from array import array
from collections.abc import Callable
from pathlib import Path

RATE, SECONDS, BEAT, FIRST_BEAT = 44100, 15.0, 0.5, 0.5
LAST_CHORD_BEAT = 22
# Semitones from middle C: a root for each bar, and a note for each half beat.
ROOTS = (0, -3, -7, -5, -7, -5)
TUNE = (
    (7, None, 12, None, 16, 14, 12, 14),
    (16, None, 12, None, 9, None, 12, 14),
    (17, None, 16, 14, 12, None, 9, 12),
    (14, None, 19, None, 14, 16, 17, 19),
    (21, 19, 17, 19, 21, 19, 17, 21),
    (19, 21, 23, 26),
)

Voice = Callable[[float], float]
noise = random.Random(1)


def sine(hertz: float, time: float) -> float:
    return math.sin(math.tau * hertz * time)


def pitch(semitones: int) -> float:
    return 261.63 * math.pow(2, semitones / 12)


def bell(semitones: int, decay: float = 4.0) -> Voice:
    hertz = pitch(semitones)
    partials = ((1, 1.0), (2, 0.35), (3.01, 0.15), (4.2, 0.06))
    return lambda t: sum(
        level * sine(hertz * ratio, t) * math.exp(-decay * t * ratio**0.5)
        for ratio, level in partials
    )


def kick(time: float) -> float:
    return math.sin(math.tau * (48 * time - 3.2 * math.exp(-35 * time))) * math.exp(
        -9 * time
    )


def hiss(decay: float) -> Voice:
    return lambda t: noise.uniform(-1, 1) * math.exp(-decay * t)


def main() -> None:
    mix = [0.0] * int(RATE * SECONDS)

    def play(beat: float, seconds: float, level: float, voice: Voice) -> None:
        start, count = int((FIRST_BEAT + beat * BEAT) * RATE), int(seconds * RATE)
        for i in range(min(count, len(mix) - start)):
            envelope = min(1.0, i / 80, (count - i) / 2000)
            mix[start + i] += level * envelope * voice(i / RATE)

    for bar, (root, notes) in enumerate(zip(ROOTS, TUNE, strict=True)):
        for half, note in enumerate(notes):
            beat = 4 * bar + half / 2
            if note is not None:
                play(beat, 1.0, 0.3, bell(note))
            if half % 2:
                play(beat, 0.08, 0.04, hiss(70))
            else:
                play(beat, 0.4, 0.8, kick)
                play(beat, 0.45, 0.3, bell(root - 12 - 12 * (half % 4 == 0), 2.5))
            if half % 4 == 2:
                play(beat, 0.25, 0.2, hiss(22))
    play(LAST_CHORD_BEAT, 0.6, 1.0, kick)
    play(LAST_CHORD_BEAT, 3.4, 0.16, hiss(1.8))
    for note in (-24, -12, 0, 7, 16, 24):
        play(LAST_CHORD_BEAT, 3.4, 0.2, bell(note, 0.9))

    peak = max(map(abs, mix))
    samples = array("f", (0.85 * sample / peak for sample in mix))
    source = ["-f", "f32le", "-ar", str(RATE), "-ac", "1", "-i", "-"]
    target = [
        "-c:a",
        "libvorbis",
        "-q:a",
        "3",
        "-bitexact",
        str(Path(__file__).with_name("jingle.ogg")),
    ]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", *source, *target],
        input=samples.tobytes(),
        check=True,
    )


if __name__ == "__main__":
    main()
