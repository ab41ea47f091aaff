import json
import math
import shutil
from pathlib import Path

import numpy
import pytest

import senrin

ODD = 'it\'s "odd" \\ {é} 火\n'


def test_an_example_is_opened_set_and_evaluated():
    graph = senrin.open("firework")
    graph.set("stars", 50)
    graph.set(samples=4, scatter="random", life="1500ms", gravity=numpy.zeros(3))
    trails = graph.evaluate("trails", frame=1)
    assert trails.positions.shape == (200, 3) and trails.polylines.shape == (50, 3)
    assert (graph.get("stars"), graph.get("life"), graph.get("gravity")) == (50, 1.5, (0, 0, 0))
    assert graph.inputs["scatter"].options == ("even", "random")
    assert "firework" in senrin.examples() and "peony" in senrin.presets()


def test_a_graph_is_built_wired_keyed_saved_and_opened():
    graph = senrin.Graph()
    size = graph.add_input("size", "number", 2, min=0, help=ODD)
    ball = graph.add.sphere("ball", radius=size)
    moved = graph.add.transform(geometry=ball)
    moved.key("translate", {1: (0, 0, 0), 11: (10, 0, 0)})
    graph.add_output("ball", moved.geometry)
    graph.fps, graph.frames, graph.note = 30, (1, 11), ODD
    graph.save("火 shot.ron")

    again = senrin.open(Path("火 shot.ron"))
    assert (str(again), again.note, again.inputs["size"].help) == (str(graph), ODD, ODD)
    distances = numpy.linalg.norm(again.evaluate(frame=3.5).positions - (2.5, 0, 0), axis=1)
    assert distances == pytest.approx(2, abs=1e-5)
    assert again.get("transform.translate") == {1: (0, 0, 0), 11: (10, 0, 0)}
    assert str(again.get("transform.geometry")) == "ball.geometry"


def test_an_input_of_the_graph_takes_keys_and_a_copy_is_its_own():
    graph = senrin.Graph()
    number = graph.add.value(value=graph.add_input("height", "number", 1))
    other = graph.copy()
    graph.key("height", {0: 0, 10: 5}, "step")
    assert [number.value.evaluate(frame) for frame in (9, 10)] == [0, 5]
    assert other.evaluate("value.value", 10) == 1


def test_a_port_with_many_wires_takes_a_list():
    graph = senrin.Graph()
    many = next(own.name for own in graph.add.merge("all").inputs.values() if own.takes_many)
    graph.set(f"all.{many}", [graph.add.points(count=2), senrin.Geometry([(1, 2, 3)])])
    assert len(graph.evaluate("all.geometry").positions) == 3
    graph.set(f"all.{many}", [graph.nodes["points"]])
    assert len(graph.evaluate("all.geometry").positions) == 2


def test_text_stays_text():
    graph = senrin.Graph()
    for text in (ODD, 'Wire("a.b")', "3"):
        graph.add.set_attribute("node", name=text)
        graph.save("a.ron")
        assert senrin.open("a.ron").get("node.name") == text
        graph.remove("node")


def test_errors_name_the_node_and_a_refused_change_changes_nothing():
    graph = senrin.Graph()
    Path("cut.ply").write_text("ply\n")
    reader, ball = graph.add.read_mesh("reader", file="cut.ply"), graph.add.sphere()
    before = str(graph)
    with pytest.raises(senrin.Error, match="node `reader`.*cut.ply") as raised:
        reader.geometry.evaluate()
    assert raised.value.node == "reader"
    with pytest.raises(senrin.Error, match="below the minimum") as raised:
        ball.set(radius=-1)
    assert (raised.value.node, raised.value.port) == ("sphere", "radius")
    for change, cause in [
        (lambda: graph.add.spere(), "did you mean `sphere`"),
        (lambda: graph.add.sphere(radios=1), "did you mean `radius`"),
        (lambda: graph.add.sphere("reader"), "another node has this name"),
        (lambda: graph.set("reader.fallback", reader), "cycle"),
        (lambda: ball.set(radius=math.nan), "not a finite number"),
        (lambda: ball.set(radius=senrin.Geometry()), "expected number"),
        (lambda: ball.set(radius=senrin.Graph().add.value()), "another graph"),
        (lambda: ball.key("radius", {1: "big"}), "expected a number"),
        (lambda: graph.evaluate(), "no outputs"),
        (lambda: senrin.open("firewrok"), "did you mean `firework`"),
    ]:
        with pytest.raises(senrin.Error, match=cause):
            change()
    with pytest.raises(TypeError, match="cannot hold a dict"):
        ball.set(radius={})
    assert str(graph) == before


def test_a_warning_names_its_node():
    Path("a.obj").write_text("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    with pytest.warns(senrin.SenrinWarning, match="node `read_mesh`.*gone.mtl"):
        senrin.Graph().add.read_mesh(file="a.obj").geometry.evaluate()


def test_a_simulation_that_starts_long_before_the_shot_gets_a_warning():
    graph = senrin.Graph()
    graph.frames = (1001, 1010)
    liquid = graph.add.liquid(tank=graph.add.tank(resolution=4), geometry=graph.add.box())
    with pytest.warns(senrin.SenrinWarning, match="node `liquid`.*set `start_frame` to 1001"):
        liquid.particles.evaluate(frame=2)


def test_any_format_is_written():
    graph = senrin.Graph()
    graph.frames = (1, 3)
    graph.add_output("dots", graph.add.line(count=4))
    for file in ("a.abc", "a.##.ply", "a.vat.png", "a.vdb"):
        graph.write(file)
    graph.write("a.png", frames=2, size=(24, 16))
    assert len(graph.add.read_mesh(file="a.abc").geometry.evaluate().positions) == 4
    assert graph.add.read_image(file="a.png").image.evaluate().size == (24, 16)
    assert json.loads(Path("a.vat.json").read_text())["vat"]["frames"] == 3
    assert sorted(own.name for own in Path().glob("*.ply")) == ["a.01.ply", "a.02.ply", "a.03.ply"]
    with pytest.raises(senrin.Error, match="the graph reads this file"):
        graph.write("a.abc")


def test_arrays_that_were_given_are_saved_with_the_graph_and_move_with_it():
    graph = senrin.Graph()
    shape = graph.add_input("shape", "geometry")
    graph.add_output("moved", graph.add.transform(geometry=shape, translate=(0, 0, 1)))
    graph.set(shape=senrin.Geometry([(1, 2, 3)], heat=[0.1]))
    graph.save("shot/a.ron")
    del graph
    shutil.move("shot", "moved")

    senrin.open("moved/a.ron").save("published/b.ron")
    shutil.rmtree("moved")

    graph = senrin.open("published/b.ron")
    found = graph.evaluate(frame=40)
    assert found.positions.tolist() == [[1, 2, 4]] and found["heat"][0] == numpy.float32(0.1)
    graph.set(shape=senrin.Geometry([(0, 0, 0)] * 2))
    assert len(graph.evaluate().positions) == 2
    graph.set(shape=None)
    assert list(graph.nodes) == ["transform"] and graph.get("transform.geometry") == shape


def test_geometry_may_differ_at_each_frame():
    node = senrin.Graph().add.transform()
    node.key("geometry", {own: senrin.Geometry([(own, 0, 0)]) for own in (4, 5, 6)})
    assert [node.geometry.evaluate(own).positions[0, 0] for own in (4, 5.5)] == [4, 5.5]


def test_a_file_input_takes_geometry():
    graph = senrin.open("firework")
    square = senrin.Geometry([(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)], [(0, 1, 2), (0, 2, 3)])
    graph.set(mesh=square, stars=30, scatter="random")
    stars = graph.evaluate("stars").positions
    assert numpy.linalg.matrix_rank(stars - stars[0], tol=1e-4) == 2


def test_the_timeline_keeps_its_frame_in_range_and_refuses_what_it_would_misread():
    graph = senrin.open("firework")
    graph.frames = (1001, 1024)
    assert graph.frame == 1001
    for frames in ([1, 5], (1, 5, 9)):
        with pytest.raises(TypeError, match="first, last"):
            graph.write("a.####.ply", "trails", frames=frames)
    with pytest.raises(AttributeError):
        graph.frame_range = (1, 5)
