"""Geometry and pictures that go into a graph. Each becomes a file, which a node of the graph reads.

So the graph stays one that the editor and a farm can open, and saving it keeps them.
"""

import hashlib
import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path

from . import _native
from .geometry import Geometry
from .image import Image

FOLDER_SUFFIX = "_data"


class Scratch:
    """A temporary file, which lasts for as long as some graph holds this."""

    def __init__(self, suffix: str) -> None:
        folder = tempfile.mkdtemp(prefix="senrin-")
        self.path = Path(folder, f"given{suffix}")
        weakref.finalize(self, _remove, folder, os.getpid())


def kept_in(file: Path, folder: Path) -> Path:
    """A copy that is named by its content, so that it replaces no file of an earlier save."""
    with file.open("rb") as source:
        kept = folder / (hashlib.file_digest(source, "sha256").hexdigest()[:16] + file.suffix)
    if not kept.is_file():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".senrin-") as staging:
            with open(shutil.copyfile(file, Path(staging, file.name)), "r+b") as copy:
                os.fsync(copy.fileno())
            Path(staging, file.name).replace(kept)
    return kept


def was_kept(file: Path) -> bool:
    """Whether an earlier save made it."""
    is_named_so = re.fullmatch("[0-9a-f]{16}", file.stem) is not None
    return is_named_so and file.parent.name.endswith(FOLDER_SUFFIX) and file.is_file()


def _remove(folder: str, owner: int) -> None:
    # A forked child shares its parent's files.
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


def as_file(value: Geometry | Image) -> Scratch:
    """For a port that takes a model's or a picture's file."""
    scratch = Scratch(".ply" if isinstance(value, Geometry) else ".exr")
    value._native.write(scratch.path)
    return scratch


def as_cache(frames: Mapping[int, Geometry], fps: float) -> Scratch:
    first = min(frames)
    if sorted(frames) != list(range(first, first + len(frames))):
        raise ValueError("geometry that changes needs one for each whole frame, with no gaps")
    scratch = Scratch(".simcache")
    _native.write_frames(scratch.path, [frames[own]._native for own in sorted(frames)], first, fps)
    return scratch
