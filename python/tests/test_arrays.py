import gc
import pickle
import struct

import numpy
import pytest

import senrin


def through_a_graph(geometry):
    return senrin.Graph().add.transform(geometry=geometry).geometry.evaluate()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("trip", [through_a_graph, lambda own: pickle.loads(pickle.dumps(own))])
def test_geometry_comes_back_as_it_went_in(seed, trip):
    random = numpy.random.default_rng(seed)
    positions = random.normal(size=(3, 20)).T[::2].astype("float32")
    attributes = {
        "hot": random.random(10) > 0.5,
        "id": random.integers(-(2**31), 2**31, 10),
        "color": random.random((10, 3), "float32"),
        'a "name" é': random.random(10, "float32"),
    }
    triangles, heights = random.integers(0, 10, (seed, 3)), random.random(seed, "float32")
    given = senrin.Geometry(positions, triangles, [3, 2], **attributes)
    found = trip(given.with_attribute("height", heights, "triangle"))
    assert numpy.array_equal(found.positions, positions)
    assert numpy.array_equal(found.triangles, triangles)
    assert found.polylines.tolist() == [[0, 3, 0], [3, 2, 0]]
    for name, values in {**attributes, "height": heights}.items():
        assert numpy.array_equal(found[name], values), name
    assert found.domains["height"] == "triangle"


def test_arrays_are_shared_read_only_and_outlive_their_graph():
    points = senrin.Graph().add.line(count=100_000, start=(1, 1, 1), end=(1, 1, 1)).geometry
    first, second = points.evaluate().positions, points.evaluate().positions
    assert numpy.shares_memory(first, second)
    with pytest.raises(ValueError):
        first.flags.writeable = True
    del points, second
    gc.collect()
    senrin.Graph().add.line(count=100_000).geometry.evaluate()
    assert (first == 1).all()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: senrin.Geometry([(0, 0)]), "shape"),
        (lambda: senrin.Geometry([(0, 0, numpy.inf)]), "point 0 is NaN or infinite"),
        (lambda: senrin.Geometry([(0, 0, 0)], [(0, 0, 1)]), "names point 1"),
        (lambda: senrin.Geometry([(0, 0, 0)], [(0, 0, -1)]), "from 0 to"),
        (lambda: senrin.Geometry([(0, 0, 0)], [(0, 0, 0.5)]), "integers"),
        (lambda: senrin.Geometry([(0, 0, 0)], polylines=[2]), "runs past"),
        (lambda: senrin.Geometry([(0, 0, 0)] * 3, polylines=[(0, 1, 2)]), "1 if closed"),
        (lambda: senrin.Geometry([(0, 0, 0)], faces=[(0, 0, 0)]), "as `triangles`"),
        (lambda: senrin.Geometry([(0, 0, 0)], heat=[1, 2]), "2 values for 1 points"),
        (lambda: senrin.Geometry([(0, 0, 0)], id=[2**40]), "from -2147483648"),
        (lambda: senrin.Geometry().with_positions([(0, 0, 0)]), "1 positions for 0"),
        (lambda: senrin.Image([1, 2, 3]), "height, width"),
        (lambda: senrin.Image([[numpy.nan]]), "NaN"),
    ],
)
def test_bad_arrays_are_refused(make, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        make()


def test_one_value_goes_on_every_point_and_bytes_are_srgb():
    found = senrin.Geometry([(0, 0, 0)] * 2, radius=0.5, color=numpy.uint8([255, 188, 0]))
    assert found["radius"].tolist() == [0.5, 0.5]
    # 188 is the sRGB of a half.
    assert found["color"] == pytest.approx(numpy.array([[1, 0.5, 0]] * 2), abs=0.005)


def test_a_picture_goes_in_and_comes_out_linear():
    pixels = numpy.random.default_rng(0).random((3, 5, 3), "float32")
    brighter = senrin.Graph().add.exposure(image=senrin.Image(pixels), stops=1).image.evaluate()
    assert numpy.asarray(brighter)[..., :3] == pytest.approx(2 * pixels)
    grey = senrin.Image(numpy.full((1, 1), 128, "uint8"))
    assert grey.pixels[0, 0] == pytest.approx([0.2158605] * 3 + [1])


def test_a_picture_shows_itself_in_a_notebook():
    png = senrin.Image(numpy.ones((3, 5)))._repr_png_()
    assert png.startswith(b"\x89PNG") and struct.unpack(">II", png[16:24]) == (5, 3)


def test_other_kinds_of_output():
    graph = senrin.Graph()
    assert graph.add.count(geometry=graph.add.box()).triangles.evaluate() == 12
    camera = graph.evaluate(graph.add.camera(position=(0, -2, 0), target=(0, 0, 0), width=64))
    assert (camera.forward, camera.up, camera.size[0]) == ((0, 1, 0), (0, 0, 1), 64)
    with pytest.raises(senrin.Error, match="set_attribute"):
        graph.evaluate(graph.add.noise())
