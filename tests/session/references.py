"""Walks the references from a client, to see whether any leads to what the players may not know."""

import gc
from types import FunctionType, ModuleType

from vtt.engine.history import Step
from vtt.engine.model.state import Creature, State
from vtt.files.save.steps import Save
from vtt.session.session import Channel, Session


def _held_by(thing, links):
    if isinstance(thing, type | ModuleType):
        return []
    if isinstance(thing, FunctionType):
        return [thing.__closure__, thing.__defaults__]
    if isinstance(thing, links):
        return [getattr(thing, name) for name in dir(thing) if not name.startswith("_")]
    return gc.get_referents(thing)


def truth_held_by(root, secret, *links):
    """The way to each session, save, step, true state, or creature or text of the `secret` name that it holds.

    Of a channel and of the other `links`, which stand between the players and the truth, only what is public counts.
    """
    seen, todo, found = {}, [(root, "")], []
    while todo:
        thing, way = todo.pop()
        if id(thing) not in seen:
            seen[id(thing)] = thing
            way = f"{way} > {type(thing).__name__}"[-300:]
            name = thing.name if isinstance(thing, Creature) else thing
            is_true_state = isinstance(thing, State) and thing.secrets
            if is_true_state or isinstance(thing, Session | Save | Step) or (type(name) is str and name == secret):
                found.append(way)
            else:
                todo += ((held, way) for held in _held_by(thing, (Channel, *links)))
    return found
