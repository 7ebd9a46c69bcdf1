"""How a set-up plays out: who is aware, who is surprised, and what turns a foe hostile."""

from dataclasses import replace

from vtt.engine.mechanics.relations import distance, seeing_conditions, sees
from vtt.rulesets.percentile.ledger import Referee, State
from vtt.rulesets.percentile.sheet import Sheet, Stance

_TOO_CLOSE: dict[Stance, int] = {"unaware": 2, "wary": 4, "ambush": 4}
"""An enemy in sight within this many squares sets it off."""
_GROUP = 8
"""Those of the same stance within this many squares act together."""


def in_sight(state: State, watcher: Sheet) -> list[Sheet]:
    return [enemy for enemy in state.enemies(watcher) if not enemy.hidden and sees(state, watcher, enemy)]


def provoke(referee: Referee, creature: Sheet) -> None:
    """It and its group turn hostile. The unaware are surprised, and so is whoever walks into an ambush."""
    creature = referee[creature.name]
    state = referee.state
    stance = creature.stance
    if stance in ("hostile", "timid") or creature.side == "neutral":
        return
    near = (friend for friend in state.standing(creature.side) if distance(friend, creature) <= _GROUP)
    group = [friend for friend in near if friend.stance == stance]
    lead = min((enemy.at for enemy in state.enemies(creature)), key=lambda at: distance(at, creature), default=None)
    for member in group:
        member = referee.update(replace(member, stance="hostile", lead=lead, surprised=stance == "unaware"))
        if stance == "ambush":
            referee.reveal(member)
        else:
            startled = stance == "unaware"
            news = "is taken by surprise" if startled else "turns hostile"
            referee.note(f"{member.name} {news}.", member, flash="Surprised" if startled else "Hostile")
    if stance == "ambush" and creature.hidden:
        victims = [enemy for enemy in state.enemies(creature) if any(enemy in in_sight(state, m) for m in group)]
        for victim in victims:
            referee.note(f"{victim.name} is surprised.", referee.update(replace(referee[victim.name], surprised=True)))
        if victims:
            referee.announce("Ambush!", "bad")


def keep_watch(referee: Referee) -> None:
    """Each foe marks where it sees an enemy, and is set off by one that comes too close."""
    state = referee.state
    party = [(hero.squares, hero.hidden) for hero in state.standing("party")]
    for watcher in referee.changed_since_check(keep_watch, seeing_conditions(state), state.round, party):
        foe = referee[watcher.name]
        if foe.side != "foes" or not foe.standing or (foe.stance == "hostile" and not state.secrets):
            continue
        nearest = min(in_sight(referee.state, foe), key=lambda enemy: distance(foe, enemy), default=None)
        if foe.stance == "hostile":
            lead = nearest.at if nearest else foe.lead if foe.lead and distance(foe, foe.lead) > 1 else None
            if lead != foe.lead:
                referee.update(replace(foe, lead=lead))
        elif referee.state.round and (foe.stance == "ambush" or not foe.hidden):
            found_out = foe.stance == "ambush" and not foe.hidden
            if nearest and (found_out or distance(foe, nearest) <= _TOO_CLOSE.get(foe.stance, -1)):
                provoke(referee, foe)
