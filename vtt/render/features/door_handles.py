"""The players' doors on a picture map. The picture has its own, so each gets only a handle to click, above the fog."""

from pygame import Surface

from vtt.board.geometry import steps_across
from vtt.engine.model.view import Audience, View
from vtt.render.cache import coarse
from vtt.render.camera import Camera
from vtt.render.surfaces import stamp
from vtt.render.terrain import props
from vtt.render.terrain.scene import Scene


def draw_door_handles(surface: Surface, camera: Camera, scene: Scene, view: View) -> None:
    if view.audience == Audience.GM or scene.style.picture is None:
        return
    px, clip = coarse(camera.scale * 0.44), surface.get_clip().inflate(camera.scale, camera.scale)
    for door in view.board.thin_doors:
        assert door.line
        (ax, ay), (bx, by) = door.line
        at = camera.to_screen(((ax + bx) / 2, (ay + by) / 2))
        beside = (square for square, _ in steps_across(door.line) if square in view.board)
        if clip.collidepoint(at) and any(view.seen[y, x] for x, y in beside):
            stamp(surface, props.prop(props.handle, (door.open, door.window, door.fastened), px), at)
