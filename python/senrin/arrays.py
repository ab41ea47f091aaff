"""NumPy is imported when it is first needed, since that takes longer than importing Senrin does."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def shared(array: _native.Array) -> NDArray[Any]:
    """A read-only view of Senrin's own memory."""
    import numpy

    return numpy.asarray(array)


def floats(values: ArrayLike) -> NDArray[Any]:
    import numpy

    return numpy.ascontiguousarray(values, dtype=numpy.float32)


def from_srgb(srgb: NDArray[Any]) -> NDArray[Any]:
    import numpy

    return floats(numpy.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4))


def in_threes(values: NDArray[Any], what: str) -> NDArray[Any]:
    if values.size and (values.ndim != 2 or values.shape[1] != 3):
        raise ValueError(f"{what} must have the shape (n, 3), and not {values.shape}")
    return values.reshape(-1, 3)


def whole(values: ArrayLike, what: str, dtype: str) -> NDArray[Any]:
    """Fails if a number would change."""
    import numpy

    given = numpy.asarray(values)
    if given.size and given.dtype.kind not in "biu":
        raise TypeError(f"{what} must be integers, and not {given.dtype}")
    limits = numpy.iinfo(dtype)
    if given.size and not limits.min <= int(given.min()) <= int(given.max()) <= limits.max:
        raise ValueError(f"{what} must be from {limits.min} to {limits.max}")
    return numpy.ascontiguousarray(given, dtype=dtype)
