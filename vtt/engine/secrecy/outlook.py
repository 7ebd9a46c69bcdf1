"""All that one audience is shown of a step. The players' side is made from their knowledge alone."""

from functools import cached_property
from itertools import takewhile

import numpy as np

from vtt.board.features import Light
from vtt.board.memory import seen
from vtt.board.squares import Square
from vtt.board.terrain import Mask
from vtt.engine.history import Step
from vtt.engine.mechanics.markers import marker_pips
from vtt.engine.model.events import Event, Told
from vtt.engine.model.frozen import replace
from vtt.engine.model.library import Library
from vtt.engine.model.offers import Panel, Row, Turn
from vtt.engine.model.state import Creature, GameState
from vtt.engine.model.view import Absent, Audience, Eye, Loot, Mark, Token, View
from vtt.engine.referees.previews import Preview
from vtt.engine.referees.questions import Question
from vtt.engine.ruleset import Rules, plain_token
from vtt.engine.secrecy import fog
from vtt.engine.secrecy.aliases import Aliases, aliases_of, introduced
from vtt.engine.secrecy.knowledge import knowledge, notice, threats
from vtt.engine.secrecy.light import darkvision_of, lights_of, lit_squares


def event_for(audience: Audience, told: Told) -> Event | None:
    return told.gm if audience == Audience.GM else told.players


def _with_spent(tokens: list[Token], turn: Turn | None) -> tuple[Token, ...]:
    """Spent are those whose turn has passed in this round, and those on turn who are not ready while their side is."""
    if turn is None:
        return tuple(tokens)
    on_turn = set(turn.names)
    spent = set(takewhile(lambda name: name not in on_turn, turn.queue)) if on_turn & {*turn.queue} else set()
    sides = {token.side for token in tokens if token.ready}
    spent |= {token.name for token in tokens if token.side in sides} & on_turn
    return tuple(replace(t, spent=True) if t.name in spent and not (t.ready or t.sensed) else t for t in tokens)


class Outlook:
    """It keeps nothing that its audience may not know, so whatever is drawn from it is safe to show."""

    def __init__(self, rules: Rules, library: Library, step: Step, audience: Audience) -> None:
        truth = introduced(rules, library, step.state)
        question = step.pending.question if step.pending else None
        self.rules = rules
        self.audience = audience
        self.gm = audience == Audience.GM
        known = truth if self.gm else knowledge(rules, truth, "party")
        letters = aliases_of(truth, library)
        self.state: GameState = truth if self.gm else letters.state(rules.disguised(known))
        self.library = library
        eyes = rules.eyes(truth, "party")
        self.visible = fog.visible(truth, eyes)
        heroes = (hero for hero in truth.standing("party") if self.gm or not hero.hidden)
        self._eyes = tuple(Eye(h.name, at, darkvision_of(h)) for h in heroes for at in h.squares if at in eyes)
        strangers = rules.aliases(truth)
        real = {} if self.gm else aliases_of(truth, library, strangers).real
        self._aliases = {**letters.by_name, **strangers} if self.gm else {}
        self._notices = {name: notice(rules, truth, "party", truth[real.get(name, name)]) for name in self.state.places}
        self.away = tuple(
            Absent(plain_token(hero), scene.name if self.gm else scene.shown_name)
            for scene in truth.elsewhere
            for hero in scene.heroes
            if self.gm or not hero.hidden
        )
        self._lights = (
            lights_of(truth) if self.gm else self._lights_in_sight(truth, aliases_of(truth, library, strangers))
        )
        self._lit = (lit_squares(truth) & (self.visible | self.gm)) if truth.board.dark else None
        self.exploring = not threats(rules, truth)
        """No foe that the party has met is up and awake."""
        self.question: Question | None = question
        if question and not self.gm and (question.side != "party" or question.secret):
            self.question = None
        elif question and not self.gm:
            self.question = letters.within(question)

    def _lights_in_sight(self, truth: GameState, aliases: Aliases) -> tuple[Light, ...]:
        """Of their names, only those of bearers are public."""
        fixed = set(truth.board.lights)
        lights = (light for light in lights_of(truth) if self.visible[light.at[1], light.at[0]])
        return tuple(replace(light, name=None) if light in fixed else aliases.within(light) for light in lights)

    @cached_property
    def preview(self) -> Preview:
        """For trying orders: with the fight started, if that takes no roll."""
        return Preview(self.rules, self.library, self.state).begun()

    @cached_property
    def turn(self) -> Turn | None:
        """None until initiative has been rolled."""
        state = self.preview.state
        return self.rules.turn(state) if state.round else None

    @cached_property
    def view(self) -> View:
        """What the renderer draws."""
        state = self.state
        return View(
            audience=self.audience,
            board=state.board,
            seen=seen(state.known),
            visible=self.visible,
            tokens=_with_spent([self._token(creature) for creature in self.preview.state.creatures], self.turn),
            loot=tuple(Loot(item.at, item.name, item.icon) for item in state.items if item.at),
            marks=tuple(self.rules.marks(state, None, gm=self.gm)),
            lights=self._lights,
            lit=self._lit,
            eyes=self._eyes,
            crowd=self.rules.crowd,
        )

    def through_eyes_of(self, name: str) -> View:
        """The view narrowed to what one creature sees."""
        creature = self.state[name]
        visible: Mask = fog.visible(
            replace(self.state, fog=()), fog.eyes_of(self.state.board, [creature]), side=creature.side
        )
        visible &= np.True_ if self.gm else self.visible

        def in_sight(token: Token) -> bool:
            return any(visible[y, x] for x, y in (token.at, *token.spread))

        tokens = tuple(t for t in self.view.tokens if self.gm or t.side == "party" or in_sight(t))
        eyes = tuple(Eye(name, at, darkvision_of(creature)) for at in fog.eyes_of(self.state.board, [creature]))
        return replace(self.view, visible=visible, tokens=tokens, eyes=eyes)

    def is_veiled(self, name: str) -> bool:
        """Whether its HP and defences, and so the odds against it, are kept from this audience."""
        hidden = self.state.veiled or self._notices[name] == "sensed"
        return not self.gm and self.state[name].side != "party" and hidden

    def rows(self, name: str) -> list[Row]:
        """A creature's sheet, without what this audience may not know."""
        if not self.gm and self._notices[name] == "sensed":
            return []
        state = self.preview.state
        rows = [row for row in self.rules.rows(state, state[name]) if not (row.private and self.is_veiled(name))]
        if pips := marker_pips(state[name]):
            rows.insert(0, Row("Markers", ", ".join(pip.label for pip in pips), "They change no rule."))
        if alias := self._aliases.get(name):
            rows.insert(0, Row("To players", alias, "Foes are lettered in the order that the party first sees them."))
        return rows

    def hp_of(self, token: Token) -> str:
        """`7/12`, by the token's own health, which an animation may hold back. Empty if it is not known."""
        is_known = token.health is not None and token.name in self.state and not self.is_veiled(token.name)
        full = self.rules.max_hp(self.state[token.name]) if is_known else 0
        return f"{round((token.health or 0) * full)}/{full}" if full else ""

    def turn_left(self, token: Token) -> str:
        """What one of this view's heroes has left of the turn. Empty for any other, and for one who is not ready."""
        state = self.preview.state
        return self.rules.turn_left(state, state[token.name]) if token.ready and token.side == "party" else ""

    def marks(self, selected: str | None) -> tuple[Mark, ...]:
        return tuple(self.rules.marks(self.state, self.state[selected] if selected else None, gm=self.gm))

    def panels(self, selected: str | None) -> list[Panel]:
        creature = self.state[selected] if selected else None
        if creature and not self.gm and creature.side != "party":
            creature = None
        return [*self.rules.panels(self.state, self.library, creature, gm=self.gm)]

    @cached_property
    def threatened(self) -> frozenset[Square]:
        """Where the foes that this audience knows of could attack next turn."""
        state = self.preview.state
        foes = [foe for foe in state.standing("foes") if self._notices[foe.name] == "seen"]
        squares = frozenset[Square]().union(*(self.rules.threatened(state, foe) for foe in foes))
        return frozenset(square for square in squares if state.board[square] != "?")

    def _token(self, creature: Creature) -> Token:
        how = self._notices[creature.name]
        if how == "sensed" and not self.gm:
            return Token(name=creature.name, side=creature.side, at=creature.at, sensed=True)
        token = self.rules.token(self.preview.state, creature)
        if pips := marker_pips(creature):
            token = replace(token, pips=(*token.pips, *pips))
        if self.is_veiled(creature.name):
            token = replace(token, health=None, members=tuple(float(health > 0) for health in token.members))
        if not self.gm:
            token = replace(token, spread=tuple(s for s in token.spread if self.state.board[s] != "?"))
        elif alias := self._aliases.get(creature.name):
            token = replace(token, alias=alias)
        return token if how == "seen" else replace(token, secret=True)
