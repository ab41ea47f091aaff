"""The Add menu, the panel, and what they change."""

# Blender declares properties by annotations that are calls, on classes that have no stubs.
# mypy: disable-error-code="valid-type, misc"

import textwrap
from collections.abc import Iterator
from functools import cache
from typing import Any, ClassVar

import bpy

import senrin

from . import following, inputs, looks

MESSAGE_WIDTH = 48


@cache
def graph_names() -> list[tuple[str, str, str]]:
    """Those that give geometry. Blender needs the texts of a menu to be kept alive."""
    found = []
    for name in sorted({*senrin.presets(), *senrin.examples()}):
        try:
            graph = senrin.open(name)
        except senrin.Error:
            continue
        if "geometry" in graph.outputs.values():
            found.append((name, name, graph.note))
    return found


def _search_graphs(_settings: Any, _context: Any, _typed: str) -> Iterator[tuple[str, str]]:
    return ((name, note) for name, _, note in graph_names())


def _search_outputs(settings: Any, _context: Any, _typed: str) -> list[str]:
    return following.state_of(settings.id_data).outputs


def _take_graph(thing: Any) -> None:
    """Values are kept until another graph has opened, so a misspelled name loses none."""
    following.forget(thing)
    state = following.state_of(thing)
    if state.graph is not None:
        keeps_values = thing.senrin.last_opened == thing.senrin.graph
        thing.senrin.last_opened = thing.senrin.graph
        inputs.declare(thing, state.graph, keeps_values)
        if not keeps_values or not thing.senrin.output:
            preferred = [own for own in ("surface", "trails") if own in state.outputs]
            thing.senrin.output = next(iter(preferred + state.outputs), "")
    thing.update_tag()


class SenrinSettings(bpy.types.PropertyGroup):
    graph: bpy.props.StringProperty(
        name="Graph",
        description="A preset, an example, or the path of a graph file",
        search=_search_graphs,
        update=lambda settings, _: _take_graph(settings.id_data),
    )
    last_opened: bpy.props.StringProperty(options={"HIDDEN"})
    error: bpy.props.StringProperty(
        name="Error",
        description="Why the mesh is out of date, or nothing",
        get=lambda settings: following.state_of(settings.id_data).error if settings.graph else "",
    )
    output: bpy.props.StringProperty(
        name="Output",
        description="An output of the graph that gives geometry, or NODE.OUTPUT",
        search=_search_outputs,
    )
    start_frame: bpy.props.IntProperty(
        name="Start Frame", description="Where the graph's frame 1 falls", default=1
    )
    is_live: bpy.props.BoolProperty(
        name="Live",
        description="Follow the timeline and the inputs. Off, the mesh stays as it is",
        default=True,
    )


class SENRIN_OT_add(bpy.types.Operator):
    """Add a Senrin preset. If it has a mesh input, that takes the selected object"""

    bl_idname = "senrin.add"
    bl_label = "Senrin Preset"
    bl_options: ClassVar = {"REGISTER", "UNDO"}
    bl_property = "preset"

    preset: bpy.props.EnumProperty(name="Preset", items=lambda _self, _context: graph_names())

    def invoke(self, context: Any, _event: Any) -> set[str]:
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        chosen = [own for own in context.selected_objects if own.type in ("MESH", "FONT", "CURVE")]
        thing = bpy.data.objects.new(self.preset, bpy.data.meshes.new(self.preset))
        thing.location = context.scene.cursor.location
        looks.dress(thing)
        thing.senrin.graph = self.preset
        if chosen and not chosen[0].senrin.graph and inputs.object_key_of("mesh") in thing:
            thing[inputs.object_key_of("mesh")] = chosen[0]
        context.collection.objects.link(thing)
        for own in context.selected_objects:
            own.select_set(False)
        thing.select_set(True)
        context.view_layer.objects.active = thing
        # Otherwise the window may read the mesh while a render is replacing it.
        context.scene.render.use_lock_interface = True
        return {"FINISHED"}


class SENRIN_OT_reload(bpy.types.Operator):
    """Read the graph's file again, and keep the values that are set here"""

    bl_idname = "senrin.reload"
    bl_label = "Reload"

    def execute(self, context: Any) -> set[str]:
        graph_names.cache_clear()
        _take_graph(context.object)
        return {"FINISHED"}


class SENRIN_PT_object(bpy.types.Panel):
    bl_label = "Senrin"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Senrin"

    def draw(self, context: Any) -> None:
        layout, thing = self.layout, context.object
        layout.operator(SENRIN_OT_add.bl_idname, text="Add a Preset", icon="ADD")
        if thing is None or not thing.senrin.graph:
            return
        layout.use_property_split = True
        for name in ("graph", "output", "start_frame", "is_live"):
            layout.prop(thing.senrin, name)
        layout.operator(SENRIN_OT_reload.bl_idname, icon="FILE_REFRESH")
        state = following.state_of(thing)
        for message in filter(None, [state.error, *state.warnings]):
            box = layout.box().column(align=True)
            box.alert = message == state.error
            for line in textwrap.wrap(message, MESSAGE_WIDTH):
                box.label(text=line)
        for port in state.ports:
            title = port.name.replace("_", " ").title()
            is_file = port.type == "file" and inputs.takes_an_object(port)
            if inputs.object_key_of(port.name) in thing:
                layout.prop(thing, f'["{inputs.object_key_of(port.name)}"]', text=title)
            if inputs.key_of(port.name) in thing:
                layout.prop(
                    thing, f'["{inputs.key_of(port.name)}"]', text="Or File" if is_file else title
                )


def add_menu_item(menu: Any, _context: Any) -> None:
    menu.layout.operator_context = "INVOKE_REGION_WIN"
    menu.layout.operator(SENRIN_OT_add.bl_idname, icon="PARTICLES")


CLASSES = (SenrinSettings, SENRIN_OT_add, SENRIN_OT_reload, SENRIN_PT_object)
