"""The buttons of a creature's action bar."""

from collections.abc import Iterator
from dataclasses import replace

from vtt.board.paths import flood
from vtt.board.squares import Square
from vtt.engine.mechanics.doors import door_offers
from vtt.engine.mechanics.relations import are_enemies, are_friends, attackable, distance, steps_apart
from vtt.engine.mechanics.spawning import free_name
from vtt.engine.model.offers import Offer
from vtt.engine.orders.refusal import listed
from vtt.engine.orders.words import spelled
from vtt.engine.text.phrases import plural
from vtt.rulesets.clog.budget import planning
from vtt.rulesets.clog.contact import MOVE, SPRINT, clusters, contacts, engaged, gait, pace, touching
from vtt.rulesets.clog.forming import can_spread, make_a_unit, unfit_to_form, unfit_to_split
from vtt.rulesets.clog.ledger import Deed, Line, State
from vtt.rulesets.clog.order_entry import bandages
from vtt.rulesets.clog.sheet import LARGEST_TEAM, Sheet


def _offer(label: str, text: str, icon: str, hint: str, key: str = "", group: str = "") -> Offer:
    return Offer(label=label, text=text, icon=icon, hint=hint, key=key, group=group)


def offers(state: State, creature: Sheet) -> Iterator[Offer]:
    line = state.ledger.line(creature.name)
    yield from _motions(state, creature, line)
    yield from _attacks(state, creature, line)
    yield _offer("Brace", "brace", "shield", "Major. Melee attacks on it are a step harder; it does not strike.", "b")
    for spell in creature.spells:
        targets = (
            [c for c in state.creatures if not are_enemies(c, creature)] if spell.heal else _targets(state, creature)
        )
        cast = _offer(spell.name, f"cast {spelled(spell.name)} at", "auto-fix", spell.description, group="Spells")
        yield replace(cast, aims=tuple(target.name for target in targets))
    yield from (replace(offer, group="Form") for offer in _formations(state, creature))
    yield from (
        replace(offer, group="Other") for offer in (*_belongings(state, creature), *_other(state, creature, line))
    )
    if line.deeds or line.free:
        yield _offer("Rub out", "cancel", "eraser", "Takes the order back, and leaves it to act by itself.", "c")


def _targets(state: State, creature: Sheet) -> list[Sheet]:
    return [target for target in attackable(state, creature) if not (target.hidden or target.attached)]


def _motions(state: State, creature: Sheet, line: Line) -> Iterator[Offer]:
    steps = gait(planning(state, creature), creature, pace(state, creature, line))
    move = _offer("Move", "move", "walk", "Minor. Up to 4 squares. Leaving melee draws a reactive attack.", "m")
    yield replace(move, gait=steps, direct=True)
    sprint = _offer("Sprint", "sprint", "run-fast", "Minor. 1 damage each; 6 squares on a DEX test, or else 4.", "r")
    yield replace(sprint, gait=replace(steps, budget=SPRINT))
    withdraw = _offer("Withdraw", "withdraw", "undo", "Major. A Move; a STR test avoids the reactive attack.", "w")
    yield replace(withdraw, gait=steps)
    yield _offer("Hold", "hold", "hand-back-right", "Stays where it is, and never pursues.", "h")


def _attacks(state: State, creature: Sheet, line: Line) -> Iterator[Offer]:
    enemies = tuple(enemy.name for enemy in _targets(state, creature))
    in_melee = bool(contacts(state, creature))
    if (missile := creature.missile) and missile.ready:
        shoot = _offer("Shoot", "shoot", "bow-arrow", "Major. Range and sight count once all have moved.", "s")
        yield replace(shoot, aims=enemies, direct=not in_melee, proviso="The odds are for where the target stands now.")
    if any(weapon and not weapon.ready for weapon in (creature.weapon, missile)):
        yield _offer("Reload", "reload", "reload", "Major. Also clears a mishap. A Move is then 1 square.", "d")
    if not (in_melee or creature.attached) and (line.motion is None or line.does("advance")):
        charge = _offer("Charge", "charge", "sword-cross", "A Move towards the target, then an attack.", "k")
        yield replace(charge, aims=enemies, direct=True, proviso=_proviso(state, creature, line, advancing=True))
    closes = bool(line.does("advance")) or not (line.motion or creature.attached)
    proviso = _proviso(state, creature, line, advancing=closes and not in_melee)
    attack = _offer(
        "Attack", "attack", "sword", "Major. With no Motion it closes in. Strikes this target, or else any.", "a"
    )
    yield replace(attack, aims=enemies, direct=True, proviso=proviso)
    helpless = (c for c in state.creatures if not are_friends(c, creature) and not c.able and c.condition != "dead")
    if victims := tuple(victim.name for victim in helpless if steps_apart(creature, victim) <= MOVE + 1):
        execute = _offer("Execute", "execute", "skull", "Major. Kills a helpless target with no roll.")
        yield replace(execute, aims=victims)


def _proviso(state: State, creature: Sheet, line: Line, *, advancing: bool) -> str:
    """What the odds of a blow take for granted, and who is near enough for it if no enemy moves."""
    ends: list[Square | None] = [line.motion.path_from(creature.at)[-1] if line.motion else None]
    if advancing:
        steps = gait(planning(state, creature), creature, pace(state, creature, line))
        ends = [square for square in flood(steps, creature.at).costs if not steps.crowded(square)]
    near = sorted({enemy.name for end in ends for enemy in engaged(state, creature, end)})
    reach = f"only {listed(near, 'and')}" if near else "nobody"
    holds = "The odds hold only if the two end up side by side, and leave out the target's own blows."
    return f"{holds} If no enemy moves, it can reach {reach}."


def _formations(state: State, creature: Sheet) -> Iterator[Offer]:
    friends = [friend for friend in state.standing(creature.side) if friend.name != creature.name]
    names = [creature.name for creature in state.creatures]
    if creature.pc and not creature.team:
        attach = _offer("Attach to", "attach to", "link", "Minor. Joins a team, and then moves with it.")
        yield replace(attach, aims=tuple(team.name for team in friends if team.team))
    alike = [friend for friend in friends if friend.armor == creature.armor and friend.able and not friend.pc]
    group = clusters([creature, *alike])[0]
    choices = [[creature, other] for other in group[1:]] + [group[:count] for count in range(3, len(group) + 1)]
    teams = clusters([creature, *(friend for friend in friends if friend.team and friend.able)])[0]
    if teams not in choices and make_a_unit(teams):
        choices.append(teams)
    for parts in choices:
        if not unfit_to_form(parts):
            name, becomes = creature.name if creature.team else free_name("Team", names), "team"
            if make_a_unit(parts):
                name = free_name("Section", [*names, *(c.unit for c in state.creatures if c.unit)])
                becomes = "unit, which takes one order"
            others = [p.name for p in parts]
            text = f"form {spelled(name)} from {', '.join(map(spelled, others))}"
            yield _offer(
                f"Form with {', '.join(others[1:])}", text, "account-group", f"Major. They become one {becomes}."
            )
    if not creature.team:
        return
    if creature.disordered:
        yield _offer("Reform", "reform", "dots-grid", "Major. The team is steady again.")
    for count in range(1, LARGEST_TEAM):
        if not unfit_to_split(creature, count):
            text = f"split {count} as {spelled(free_name(creature.name, names))}"
            yield _offer(f"Split off {count}", text, "call-split", "Major. They take a square beside the team.")
    if creature.frontage > 1:
        yield _offer("Close up", "spread 1", "arrow-collapse", "Major. The team stands on one square.")
    for count in range(2, min(creature.heads, 3) + 1):
        for way in ("north", "east", "south", "west"):
            if can_spread(state, creature, Deed("spread", number=count, text=way)):
                hint = "Major. The team covers a row of squares, and fights across each side."
                yield _offer(f"Spread {count} {way}", f"spread {count} {way}", "arrow-expand-horizontal", hint)


def _belongings(state: State, creature: Sheet) -> Iterator[Offer]:
    for item in (item for item in creature.belt if item.kind == "potion"):
        yield _offer(f"Drink {item.name}", f"drink {spelled(item.name)}", item.icon, f"Free. Heals {item.heal} now.")
    if bandages(creature):
        friends = (
            c.name for c in state.creatures if not are_enemies(c, creature) and steps_apart(c, creature) <= MOVE + 2
        )
        yield replace(_offer("Bandage", "bandage", "bandage", "Major. Heals a friend at hand."), aims=tuple(friends))
    for item in creature.pack:
        yield _offer(f"Retrieve {item.name}", f"retrieve {spelled(item.name)}", item.icon, "Major. From pack to belt.")
    if creature.pack:
        yield _offer("Drop pack", "drop pack", "bag-personal-off", "Minor. All in it falls to the ground.")
    for name in dict.fromkeys(item.name for item in state.items if item.at and _near(creature, item.at)):
        yield _offer(f"Pick up {name}", f"pick up {spelled(name)}", "hand-extended", "Minor. From a square at hand.")
    if creature.armor:
        yield _offer("Remove armor", "remove armor", "tshirt-crew", "Major. One piece: 1 armor less.")


def _near(creature: Sheet, square: Square) -> bool:
    return distance(creature, square) <= MOVE + 1


def _other(state: State, creature: Sheet, line: Line) -> Iterator[Offer]:
    board = state.board
    if creature.missile:
        yield _offer("Aim", "aim", "crosshairs", "Major. Each round cancels one modifier, but not cover.", "i")
    motion = line.motion
    end = replace(creature, at=motion.path_from(creature.at)[-1]) if motion else creature
    for offer in door_offers(board, end, "Minor, at the end of the round."):
        yield replace(offer, key="")
    if levers := tuple(lever.at for lever in board.switches if _near(creature, lever.at)):
        yield replace(_offer("Pull lever", "pull", "electric-switch", "Minor."), aims=levers, direct=True)
    if creature.attached or line.does("attach"):
        if creature.exposed:
            yield _offer("Shelter", "shelter", "shield-account", "Free. Keeps out of the team's fight.")
        else:
            yield _offer("Expose", "expose", "account-alert", "Free. Fights, and is hit by rolls of 1 and 2.")
    if creature.prone:
        yield _offer("Stand up", "stand up", "human-handsup", "Major.")
    else:
        yield _offer("Lie down", "lie down", "arrow-collapse-down", "Free. Cover 1 from shots, but easy prey in melee.")
    if creature.dragging:
        yield _offer("Let go", "let go", "hand-back-left", "Free. Puts the load down.")
    else:
        load = "casualties" if creature.team and creature.casualties else "cargo"
        yield _offer(f"Drag {load}", f"drag {load}", "weight", "Free. A Move is 2 squares, unless two carry each.")
        fallen = (c for c in state.creatures if not are_enemies(c, creature) and not (c.heads or c.team))
        if friends := tuple(friend.name for friend in fallen if touching(creature, friend)):
            yield replace(
                _offer("Drag a friend", "drag", "account-injury", "Free. Takes a casualty along."), aims=friends
            )
    for rounds in (1, 2, 3, 5):
        task = _offer(f"Task of {plural(rounds, 'round')}", "task", "hammer", "Major, in each round.")
        yield replace(task, asks="What is the task?", after=str(rounds))
    yield replace(_offer("Minor action", "minor", "gesture-tap", "Minor. Any small thing."), asks="What is done?")
    yield replace(_offer("Free action", "free", "bullhorn", "Costs nothing."), asks="What is done?")
