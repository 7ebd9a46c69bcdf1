"""The party acts, then the foes. Effects run their course as each side's turn ends."""

from vtt.engine.mechanics.spawning import fits, free_square
from vtt.engine.model.events import Walked, total
from vtt.engine.model.frozen import replace
from vtt.engine.model.state import other, played_by
from vtt.engine.model.view import Side
from vtt.rulesets.skirmish.harm import lessen, restore_hp, wound
from vtt.rulesets.skirmish.ledger import Referee
from vtt.rulesets.skirmish.sheet import Sheet
from vtt.rulesets.skirmish.sleep import keep_watch, lose_interest


def start(referee: Referee) -> None:
    referee.ledger = replace(referee.ledger, underway=True, sprung=())
    _begin_turn(referee, "party")


def end(referee: Referee) -> None:
    side = referee.ledger.side
    for creature in referee.state.creatures:
        if played_by(creature) == side and creature.alive and (creature.effects or creature.cooldowns):
            with referee.acting(creature.name):
                _tick(referee, creature)
    if side == "foes":
        lose_interest(referee)
        referee.ledger = replace(referee.ledger, sprung=())
        referee.next_round()
    _begin_turn(referee, other(side))


def _begin_turn(referee: Referee, side: Side) -> None:
    referee.ledger = replace(referee.ledger, side=side, spent=())
    for creature in referee.state.creatures:
        if creature.vulnerable and played_by(creature) == side:
            referee.update(replace(creature, vulnerable=False))


def _tick(referee: Referee, creature: Sheet) -> None:
    for effect in creature.effects:
        if effect.toxic and referee[creature.name].standing:
            wound(referee, creature, effect.magnitude // 5, remark=f"from {effect.name}")
        if effect.regen and 0 < referee[creature.name].health < 1:
            restore_hp(referee, creature, effect.regen)
    resilience = max(total(creature.resilience), 0)
    for effect in creature.effects:
        if not effect.curse:
            lessen(referee, creature, effect, resilience, 1)
    if creature.cooldowns:
        cooldowns = tuple((name, rounds - 1) for name, rounds in creature.cooldowns if rounds > 1)
        referee.update(replace(referee[creature.name], cooldowns=cooldowns))


def settle(referee: Referee) -> None:
    state, ledger = referee.state, referee.ledger
    if not state.round:
        underway = ledger.underway or bool(state.elsewhere)
        referee.ledger = replace(ledger, side="party", spent=(), sprung=(), underway=underway)
    for hero in state.creatures:
        if hero.newcomer and (not state.round or any(entry.name == hero.name for entry in ledger.spent)):
            referee.update(replace(hero, newcomer=False))
    fallen = tuple([creature.name for creature in state.creatures if not creature.hp])
    if fallen != ledger.fallen:
        referee.ledger = replace(referee.ledger, fallen=fallen)
        for name in ledger.fallen:
            if name in state and name not in fallen:
                _find_footing(referee, referee[name])
    keep_watch(referee)


def _find_footing(referee: Referee, raised: Sheet) -> None:
    """Someone raised while another stands on them, or under a shut door, moves to the nearest free square."""
    if not fits(referee.rules, referee.state, raised, raised.at):
        moved = referee.update(replace(raised, at=free_square(referee.rules, referee.state, raised.at, raised)))
        referee.tell(Walked(who=raised.name, path=(raised.at, moved.at), verb="rolls clear"))
