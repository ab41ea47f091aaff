"""Keeps each object's mesh up to date with its inputs and the frame."""

import sys
import warnings
from dataclasses import dataclass, field
from typing import Any

import bpy

import senrin

from . import inputs, meshes


@dataclass
class State:
    source: str
    graph: senrin.Graph | None = None
    ports: list[senrin.Input] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    # What the graph has been given, with a hash in place of each mesh.
    given: dict[str, Any] = field(default_factory=dict)
    moment: object = None
    error: str = ""
    warnings: list[str] = field(default_factory=list)


_states: dict[int, State] = {}
_is_following = False


def forget(thing: Any = None) -> None:
    """Makes it open its graph again."""
    if thing is None:
        _states.clear()
    else:
        _states.pop(thing.session_uid, None)


def _source(thing: Any) -> str:
    name: str = thing.senrin.graph
    return str(bpy.path.abspath(name)) if name.startswith("//") else name


def state_of(thing: Any) -> State:
    state = _states.get(thing.session_uid)
    if state is None or state.source != _source(thing):
        state = _states[thing.session_uid] = State(_source(thing))
        try:
            state.graph = senrin.open(state.source)
        except senrin.Error as error:
            _fail(thing, state, error)
        else:
            state.ports = list(state.graph.inputs.values())
            state.outputs = [name for name, own in state.graph.outputs.items() if own == "geometry"]
    return state


def follow_all(scene: Any, depsgraph: Any) -> None:
    global _is_following
    # Changing a mesh brings Blender back here.
    if _is_following:
        return
    _is_following = True
    try:
        for thing in scene.objects:
            is_ours = thing.type == "MESH" and thing.senrin.graph
            if is_ours and thing.senrin.is_live and thing.mode != "EDIT":
                follow(thing, scene, depsgraph)
    finally:
        _is_following = False


def follow(thing: Any, scene: Any, depsgraph: Any) -> None:
    """If it fails, the object keeps its mesh, and the panel says why."""
    state = state_of(thing)
    if state.graph is None:
        return
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", senrin.SenrinWarning)
            _give_inputs(state, state.graph, thing, depsgraph)
            frame = scene.frame_current_final - thing.senrin.start_frame + 1
            fps, output = scene.render.fps / scene.render.fps_base, thing.senrin.output
            if state.moment == (frame, fps, output):
                return
            state.moment, state.graph.fps = (frame, fps, output), fps
            if not output and not state.outputs:
                raise senrin.Error("the graph has no output that gives geometry")
            geometry = state.graph.evaluate(output or state.outputs[0], frame, progress=False)
            if not isinstance(geometry, senrin.Geometry):
                raise senrin.Error(f"the output {output} is not geometry")
        # A linked duplicate has inputs of its own, so it cannot share a mesh.
        if thing.data.users > 1 + thing.data.use_fake_user:
            thing.data = thing.data.copy()
        meshes.fill(thing.data, geometry)
        state.error, state.warnings = "", [str(own.message) for own in caught]
    except (senrin.Error, ValueError, TypeError) as error:
        _fail(thing, state, error)


def _fail(thing: Any, state: State, error: Exception) -> None:
    if str(error) != state.error:
        print(f"Senrin: error: {thing.name} keeps its last mesh: {error}", file=sys.stderr)
    state.error = str(error)


def _give_inputs(state: State, graph: senrin.Graph, thing: Any, depsgraph: Any) -> None:
    # Until every input has been taken, the mesh is out of date.
    moment, state.moment = state.moment, None
    wanted, shapes = inputs.values(thing.evaluated_get(depsgraph), state.ports), {}
    for port in filter(inputs.takes_an_object, state.ports):
        source = thing.get(inputs.object_key_of(port.name))
        if source == thing:
            raise senrin.Error(f"{port.name} cannot be the object itself")
        if source is not None:
            shapes[port.name] = meshes.shape_of(source, thing, depsgraph)
            wanted[port.name] = hash(tuple(array.tobytes() for array in shapes[port.name]))
    changed = [own for own in state.ports if wanted.get(own.name) != state.given.get(own.name)]
    for port in changed:
        if port.name in shapes:
            graph.set(port.name, senrin.Geometry(*shapes[port.name]))
        else:
            graph.set(port.name, wanted.get(port.name, port.default))
        state.given[port.name] = wanted.get(port.name)
    state.moment = None if changed else moment
