"""Between Blender's meshes and Senrin's geometry."""

from typing import Any

import numpy
from numpy.typing import NDArray

import senrin

# Read by the modifier and the material.
KIND, EMISSION = "senrin_kind", "emission"
OF_A_FACE, OF_A_LINE, ALONE = 0, 1, 2
DOMAINS = {"point": "POINT", "triangle": "FACE"}
# As in Senrin's exports: a brightness of 1 gives half of this.
STRENGTH = 8.0
STAR_COLOR = (1.0, 0.42, 0.12)
# Blender keeps these names for itself.
RESERVED = ("position", "normal", "uv")


def _read(collection: Any, name: str, width: int, dtype: str) -> NDArray[Any]:
    values = numpy.empty(len(collection) * width, dtype)
    collection.foreach_get(name, values)
    return values.reshape(-1, width)


def shape_of(source: Any, owner: Any, depsgraph: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    """The positions and triangles of an object with its modifiers, in the space of `owner`."""
    evaluated = source.evaluated_get(depsgraph)
    try:
        mesh = evaluated.to_mesh()
    except RuntimeError:
        mesh = None
    if mesh is None:
        raise senrin.Error(f"the object {source.name} has no mesh")
    points = _read(mesh.vertices, "co", 3, "float32")
    triangles = _read(mesh.loop_triangles, "vertices", 3, "int32")
    evaluated.to_mesh_clear()
    matrix = numpy.array(owner.matrix_world.inverted_safe() @ evaluated.matrix_world)
    is_mirrored = numpy.linalg.det(matrix) < 0
    return points @ matrix[:3, :3].T + matrix[:3, 3], triangles[
        :, ::-1
    ] if is_mirrored else triangles


def _segments(polylines: NDArray[Any], count: int) -> NDArray[Any]:
    starts, lengths, closed = polylines.T
    lasts, steps = starts + lengths - 1, numpy.zeros(count + 1, "int32")
    numpy.add.at(steps, starts, 1)
    numpy.add.at(steps, lasts, -1)
    leading = numpy.flatnonzero(numpy.cumsum(steps))
    closing = numpy.stack([lasts, starts], axis=1)[(closed == 1) & (lengths > 2)]
    return numpy.concatenate([numpy.stack([leading, leading + 1], axis=1), closing])


def _on_points(geometry: senrin.Geometry, name: str) -> NDArray[Any] | None:
    if geometry.domains.get(name) != "polyline":
        return geometry[name] if geometry.domains.get(name) == "point" else None
    starts = geometry.polylines[:, 0]
    owners = numpy.searchsorted(starts, numpy.arange(len(geometry.positions)), side="right") - 1
    return geometry[name][owners.clip(0)] if len(starts) else None


def _add_attribute(mesh: Any, name: str, domain: str, values: NDArray[Any]) -> None:
    if values.ndim == 1:
        kind, field = {"b": "BOOLEAN", "i": "INT", "f": "FLOAT"}[values.dtype.kind], "value"
    elif name in ("color", EMISSION):
        kind, field = "FLOAT_COLOR", "color"
        values = numpy.pad(values, ((0, 0), (0, 1)), constant_values=1)
    else:
        kind, field = "FLOAT_VECTOR", "vector"
    mesh.attributes.new(name, kind, domain).data.foreach_set(field, values.ravel())


def _emission(geometry: senrin.Geometry) -> NDArray[Any] | None:
    """For a firework: the light of each point."""
    if "brightness" not in geometry and "t" not in geometry:
        return None
    count = len(geometry.positions)
    brightness, colors = _on_points(geometry, "brightness"), _on_points(geometry, "color")
    brightness = numpy.ones(count) if brightness is None else brightness.clip(0)
    if colors is None or colors.ndim != 2:
        colors = numpy.tile(STAR_COLOR, (count, 1))
    hues = colors / colors.max(axis=1, keepdims=True, initial=1)
    light: NDArray[Any] = hues * (STRENGTH * brightness / (1 + brightness))[:, None]
    return light.astype("float32")


def fill(mesh: Any, geometry: senrin.Geometry) -> None:
    """Polylines become edges, and attributes keep their names."""
    positions, triangles = geometry.positions, geometry.triangles
    segments = _segments(geometry.polylines, len(positions)).astype("int32")
    mesh.clear_geometry()
    mesh.vertices.add(len(positions))
    mesh.vertices.foreach_set("co", positions.ravel())
    mesh.edges.add(len(segments))
    mesh.edges.foreach_set("vertices", segments.ravel())
    mesh.loops.add(triangles.size)
    mesh.loops.foreach_set("vertex_index", triangles.ravel())
    mesh.polygons.add(len(triangles))
    mesh.polygons.foreach_set("loop_start", numpy.arange(0, triangles.size, 3, dtype="int32"))
    mesh.update(calc_edges=len(triangles) > 0)
    if not len(positions):
        return

    kinds = numpy.full(len(positions), ALONE, "int32")
    kinds[segments.ravel()], kinds[triangles.ravel()] = OF_A_LINE, OF_A_FACE
    _add_attribute(mesh, KIND, "POINT", kinds)
    for name, domain in geometry.domains.items():
        values = geometry[name] if domain in DOMAINS else _on_points(geometry, name)
        if values is not None and len(values) and name not in RESERVED and not name.startswith("."):
            _add_attribute(mesh, name, DOMAINS.get(domain, "POINT"), values)
    if EMISSION not in geometry and (emission := _emission(geometry)) is not None:
        _add_attribute(mesh, EMISSION, "POINT", emission)
    if (uvs := _on_points(geometry, "uv")) is not None and uvs.ndim == 2 and len(triangles):
        mesh.uv_layers.new().uv.foreach_set("vector", uvs[triangles.ravel(), :2].ravel())
    if "normal" in geometry:
        mesh.shade_smooth()
    else:
        mesh.shade_flat()
