import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import senrin


def endless():
    """A simulation that would take hours."""
    graph = senrin.open("dam_break")
    graph.set(resolution=12)
    graph.frames, graph.frame = (1, 100_000), 100_000
    return graph


def test_other_threads_run_and_ctrl_c_stops_it_leaving_no_file():
    graph, has_begun = endless(), threading.Event()

    def interrupt():
        has_begun.wait()
        signal.raise_signal(signal.SIGINT)

    for work in (
        lambda report: graph.evaluate("particles", progress=report),
        lambda report: graph.write("a.abc", "particles", progress=report),
    ):
        has_begun.clear()
        threading.Thread(target=interrupt).start()
        with pytest.raises(KeyboardInterrupt):
            work(lambda *_: has_begun.set())
    assert [own.name for own in Path().iterdir() if own.is_file()] == []
    assert len(graph.evaluate("particles", 1).positions) > 0


def test_progress_is_reported_and_may_stop_it():
    def report(fraction, doing):
        assert 0 <= fraction <= 1
        if doing.startswith("simulating frame"):
            raise InterruptedError(doing)

    with pytest.raises(InterruptedError, match="of 100000"):
        endless().evaluate("particles", progress=report)


def count_points(count):
    return len(senrin.Graph().add.line(count=count).geometry.evaluate().positions)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_has_threads_of_its_own():
    assert count_points(50_000) == 50_000
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_points, [60_000]).get(timeout=120) == 60_000


def test_importing_leaves_numpy_for_later():
    code = "import senrin, sys; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_type_checker_knows_the_nodes():
    pytest.importorskip("mypy")
    Path("script.py").write_text("""import senrin
graph = senrin.Graph()
ball = graph.add.sphere(radius=2)
reveal_type(ball.geometry.evaluate())
graph.add.sphere(radios=2)
graph.add.read_mesh(up="x", fallback=ball)
""")
    command = [sys.executable, "-m", "mypy", "script.py"]
    checked = subprocess.run(command, capture_output=True, check=False)
    lines = [own for own in checked.stdout.decode().splitlines() if own.startswith("script.py")]
    assert "senrin.geometry.Geometry" in lines[0]
    assert [own.split(":")[1] for own in lines if "error" in own] == ["5", "6"]
