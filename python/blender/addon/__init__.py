"""A Senrin preset as a Blender object, which follows its inputs and the timeline."""

from typing import Any

import bpy

from . import following, interface


def follow(scene: Any, depsgraph: Any) -> None:
    following.follow_all(scene, depsgraph)


def forget(*_: Any) -> None:
    following.forget()


HANDLERS = (
    ("frame_change_post", follow),
    ("depsgraph_update_post", follow),
    ("load_post", forget),
    ("undo_post", forget),
    ("redo_post", forget),
)


def register() -> None:
    for own in interface.CLASSES:
        bpy.utils.register_class(own)
    bpy.types.Object.senrin = bpy.props.PointerProperty(type=interface.SenrinSettings)
    bpy.types.VIEW3D_MT_add.append(interface.add_menu_item)
    for event, handler in HANDLERS:
        getattr(bpy.app.handlers, event).append(bpy.app.handlers.persistent(handler))


def unregister() -> None:
    for event, handler in HANDLERS:
        getattr(bpy.app.handlers, event).remove(handler)
    bpy.types.VIEW3D_MT_add.remove(interface.add_menu_item)
    del bpy.types.Object.senrin
    for own in reversed(interface.CLASSES):
        bpy.utils.unregister_class(own)
    following.forget()
