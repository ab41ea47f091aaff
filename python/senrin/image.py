"""Pictures."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native, arrays
from .errors import warn_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray


class Image:
    """Linear light with premultiplied alpha, in rows from the top. It never changes.

    It is made from an array of (height, width), or of (height, width, 3 or 4). Floats are taken as
    they are. Unsigned 8-bit or 16-bit integers are sRGB with straight alpha, as Pillow gives them.
    """

    def __init__(self, pixels: ArrayLike) -> None:
        import numpy

        given = numpy.asarray(pixels)
        if given.ndim == 2:
            given = given[..., None].repeat(3, axis=2)
        if given.ndim != 3 or given.shape[2] not in (3, 4):
            raise ValueError(
                f"a picture is (height, width) or (height, width, 3 or 4), not {given.shape}"
            )
        height, width, channels = given.shape
        rgba = numpy.ones((height, width, 4), dtype="float32")
        rgba[..., :channels] = given
        if given.dtype in ("uint8", "uint16"):
            rgba[..., :channels] /= numpy.iinfo(given.dtype).max
            rgba[..., :3] = arrays.from_srgb(rgba[..., :3]) * rgba[..., 3:]
        self._native = _native.Image(width, height, rgba)

    @classmethod
    def _of(cls, native: _native.Image) -> Image:
        image = cls.__new__(cls)
        image._native = native
        return image

    @property
    def pixels(self) -> NDArray[Any]:
        """(height, width, 4) of float32, and read-only."""
        return arrays.shared(self._native.pixels())

    @property
    def layers(self) -> dict[str, NDArray[Any]]:
        """The passes that go into an EXR file with it, each of (height, width, its channels)."""
        own = self._native.layers()
        return {name: arrays.shared(pixels)[..., :channels] for name, channels, pixels in own}

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        height, width, _ = self.pixels.shape
        return width, height

    def write(self, file: str | os.PathLike[str]) -> None:
        """In any format that holds a picture."""
        warn_of(self._native.write(file))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.pixels.astype(dtype or "float32", copy=bool(copy))

    def __reduce__(self) -> tuple[Any, ...]:
        return Image, (self.pixels,)

    def __repr__(self) -> str:
        return f"<Image: {self.size[0]} by {self.size[1]}, with layers {list(self.layers)}>"

    def _repr_png_(self) -> bytes | None:
        """A notebook shows this."""
        if not self.pixels.size:
            return None
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "picture.png")
            self.write(file)
            return file.read_bytes()
