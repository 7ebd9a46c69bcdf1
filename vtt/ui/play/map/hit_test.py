"""The old place of `session/hit_test.py`."""

from vtt.session.hit_test import thin_door_near as thin_door_near
