"""Points, polylines and triangles, with their attributes."""

from __future__ import annotations

import os
from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _native, arrays
from .errors import warn_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Domain: TypeAlias = Literal["point", "polyline", "triangle"]


class Geometry:
    """It never changes, and its arrays are read-only. Units are metres, and Z is up.

    `polylines` is the number of points in each, or rows of start, count and whether it is closed.
    Any other keyword is an attribute of the points, such as `velocity`, `color` or `radius`.
    """

    def __init__(
        self,
        positions: ArrayLike = (),
        triangles: ArrayLike = (),
        polylines: ArrayLike = (),
        **attributes: ArrayLike,
    ) -> None:
        self._native = _native.Geometry(
            arrays.in_threes(arrays.floats(positions), "positions"),
            arrays.in_threes(arrays.whole(triangles, "triangles", "uint32"), "triangles"),
            _polyline_rows(polylines),
        )
        if "faces" in attributes:
            raise TypeError("give a mesh's faces as `triangles`, with three points in each row")
        for name, values in attributes.items():
            self._native = self.with_attribute(name, values)._native

    @classmethod
    def _of(cls, native: _native.Geometry) -> Geometry:
        geometry = cls.__new__(cls)
        geometry._native = native
        return geometry

    @property
    def positions(self) -> NDArray[Any]:
        """(n, 3) of float32."""
        return arrays.shared(self._native.positions())

    @property
    def triangles(self) -> NDArray[Any]:
        """(n, 3) of int32: the points of each, anticlockwise as seen from outside."""
        return arrays.shared(self._native.triangles())

    @property
    def polylines(self) -> NDArray[Any]:
        """(n, 3) of int32: the first point, the count of points, and 1 if it is closed."""
        return arrays.shared(self._native.polylines())

    @property
    def attributes(self) -> Mapping[str, NDArray[Any]]:
        """By name. `domains` says which elements each has a value for."""
        own = self._native.attributes()
        return MappingProxyType({name: arrays.shared(values) for name, _, values in own})

    @property
    def domains(self) -> Mapping[str, str]:
        """For each attribute: "point", "polyline" or "triangle"."""
        return MappingProxyType({name: domain for name, domain, _ in self._native.attributes()})

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self:
            raise KeyError(f"there is no attribute {name!r}; it has {list(self.domains)}")
        return self.attributes[name]

    def __contains__(self, name: object) -> bool:
        return name in self.domains

    def with_positions(self, positions: ArrayLike) -> Geometry:
        """A copy with its points moved."""
        moved = arrays.in_threes(arrays.floats(positions), "positions")
        return self._of(self._native.with_positions(moved))

    def with_attribute(self, name: str, values: ArrayLike, domain: Domain = "point") -> Geometry:
        """A copy with booleans, integers, numbers, or rows of three numbers, under this name.

        One value goes on every element. Colours of 8 bits are taken as sRGB, as in `Image`.
        """
        import numpy

        given, what = numpy.asarray(values), f"attribute `{name}`"
        count = self._count(domain)
        if given.ndim == 0 or (given.shape == (3,) and (name == "color" or count != 3)):
            given = numpy.broadcast_to(given, (count, *given.shape))
        if name == "color" and given.dtype == numpy.uint8:
            given = arrays.from_srgb(given / 255)
        if given.ndim == 2 and given.shape[1] == 2:
            given = numpy.pad(given, ((0, 0), (0, 1)))
        if given.ndim != 1:
            kind = "color" if name == "color" else "vector"
            given = arrays.in_threes(arrays.floats(given), what)
        elif given.dtype.kind == "b":
            kind, given = "boolean", given.astype("uint8")
        elif given.dtype.kind in "iu":
            kind, given = "integer", arrays.whole(given, what, "int32")
        else:
            kind, given = "number", arrays.floats(given)
        return self._of(self._native.with_attribute(name, domain, kind, given))

    def _count(self, domain: Domain) -> int:
        if domain == "polyline":
            return len(self.polylines)
        return len(self.triangles if domain == "triangle" else self.positions)

    def write(self, file: str | os.PathLike[str]) -> None:
        """In any format that holds geometry. `Graph.write` draws it, or makes a volume of it."""
        warn_of(self._native.write(file))

    def __reduce__(self) -> tuple[Any, ...]:
        attributes = [(name, self[name], domain) for name, domain in self.domains.items()]
        return _restored, (self.positions, self.triangles, self.polylines, attributes)

    def __repr__(self) -> str:
        counts = f"{len(self.positions)} points, {len(self.polylines)} polylines"
        return f"<Geometry: {counts}, {len(self.triangles)} triangles, with {list(self.domains)}>"


def _polyline_rows(polylines: ArrayLike) -> NDArray[Any]:
    import numpy

    rows = arrays.whole(polylines, "polylines", "uint32")
    if rows.ndim == 1:
        starts = numpy.cumsum(rows, dtype="int64") - rows
        rows = arrays.whole(numpy.stack([starts, rows, 0 * rows], axis=1), "polylines", "uint32")
    rows = arrays.in_threes(rows, "polylines")
    if (rows[:, 2] > 1).any():
        raise ValueError(
            "a polyline is its first point, its count of points, and 0, or 1 if closed"
        )
    return rows


def _restored(
    positions: ArrayLike,
    triangles: ArrayLike,
    polylines: ArrayLike,
    attributes: list[tuple[str, ArrayLike, Domain]],
) -> Geometry:
    geometry = Geometry(positions, triangles, polylines)
    for name, values, domain in attributes:
        geometry = geometry.with_attribute(name, values, domain)
    return geometry
