"""A whole ruleset in one page: sides take turns, and each creature takes one step or throws one punch."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import JsonValue

from vtt import kit


@dataclass(frozen=True, kw_only=True)
class Brawler(kit.Creature):
    hp: kit.Count = 6

    @property
    def state(self) -> str:
        return "ok" if self.hp else "down"

    @property
    def condition(self) -> kit.Condition:
        return "standing" if self.hp else "down"

    @property
    def health(self) -> float:
        return min(self.hp / 6, 1)


@dataclass(frozen=True, kw_only=True)
class Tally(kit.Ledger):
    side: kit.Side = "party"
    done: tuple[str, ...] = ()


State = kit.State[Brawler, kit.Item, Tally]
Referee = kit.Referee[Brawler, kit.Item, Tally]


def spend(referee: Referee, brawler: Brawler) -> None:
    referee.require(brawler.name not in referee.ledger.done, f"{brawler.name} has had their go.", spent=True)
    referee.ledger = replace(referee.ledger, done=(*referee.ledger.done, brawler.name))


def move(referee: Referee, mover: Brawler, words: kit.Words) -> None:
    spend(referee, mover)
    path = kit.planned_path(referee, mover, words, lambda known: kit.on_foot(known, mover, 3))
    referee.walk(mover, kit.passable_part(referee, mover, kit.on_foot(referee.state, mover, 3), path))


def punch(referee: Referee, puncher: Brawler, words: kit.Words) -> None:
    target = kit.read_creature(words, referee.state, puncher)
    referee.require(referee.rules.distance(puncher.at, target.at) == 1, f"{target.name} is out of reach.")
    spend(referee, puncher)
    referee.strike(puncher, target, verb="punches")
    damage = referee.roll(kit.Throw(puncher, "to punch", "1d4"))
    referee.hurt(replace(target, hp=max(target.hp - damage, 0)), damage)


class Brawl(kit.Ruleset[Brawler, kit.Item, Tally]):
    name, title = "brawl", "Brawl"
    creature, item, ledger = Brawler, kit.Item, Tally
    verbs = {"move": move, "punch": punch}

    def start(self, referee: Referee) -> None:
        referee.ledger = Tally()

    def end(self, referee: Referee) -> None:
        if referee.ledger.side == "foes":
            referee.next_round()
        referee.ledger = Tally(side="foes" if referee.ledger.side == "party" else "party")

    def turn(self, state: State) -> kit.Turn:
        side = state.ledger.side
        return kit.Turn(names=tuple(c.name for c in state.standing(side)), side=side, label=f"Turn of the {side}")

    def offers(self, state: State, creature: Brawler) -> Iterable[kit.Offer]:
        enemies = tuple(enemy.name for enemy in state.enemies(creature))
        yield kit.Offer(label="Move", text="move", icon="walk", gait=kit.on_foot(state, creature, 3), direct=True)
        yield kit.Offer(label="Punch", text="punch", icon="boxing-glove", aims=enemies, direct=True)

    def choose(self, state: State, creature: Brawler) -> str | None:
        near = [enemy for enemy in state.enemies(creature) if self.distance(enemy.at, creature.at) == 1]
        return f"punch {kit.spelled(near[0].name)}" if near and creature.name not in state.ledger.done else None

    def rows(self, state: State, creature: Brawler) -> Iterable[kit.Row]:
        yield kit.Row("HP", str(creature.hp), key="hp", private=True)

    def report(self, state: State, creature: Brawler) -> dict[str, JsonValue]:
        return {"hp": creature.hp}

    def public(self, state: State, noticed: frozenset[str]) -> Tally:
        return Tally(side=state.ledger.side, done=tuple(name for name in state.ledger.done if name in noticed))

    def public_foe(self, foe: Brawler, *, veiled: bool) -> Brawler:
        return replace(kit.showing(foe), hp=6 if foe.hp else 0) if veiled else kit.showing(foe, "hp")


RULESET = Brawl()
