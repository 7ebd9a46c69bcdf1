"""The Attack action and thrown items: reach, the roll against a dodge or a reaction, and succeeding with style."""

from dataclasses import replace

from vtt.board.squares import Square
from vtt.engine.mechanics.piles import less
from vtt.engine.mechanics.relations import distance, has_line
from vtt.engine.model.blows import How
from vtt.engine.model.chances import average, chances_of, margins_of
from vtt.engine.model.events import Term, Terms, total
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_creature
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import Throw
from vtt.engine.text.phrases import percent
from vtt.rulesets.aim.effects import apply_status, land, wound
from vtt.rulesets.aim.ledger import Action, Referee, State, can_react, require_action, spend
from vtt.rulesets.aim.sheet import DODGE, Gear, Kind, Reaction, Sheet, Skill

STYLE, STYLE_DAMAGE, DISADVANTAGE = 3, 2, -2
STATUS_WORTH = 1.0
"""The damage that the built-in opponent would trade for a status."""
REACH: dict[Kind, int] = {"melee": 0, "thrown": 1, "item": 1}
"""In zones. The other kinds reach any zone in sight."""
_THROWING: tuple[Skill, ...] = ("fight", "shoot", "stealth")
_SKILLS: dict[Kind, tuple[Skill, ...]] = {"melee": ("fight",), "ranged": ("shoot",), "spell": ("academics",)}
_HOW: dict[Kind, How] = {"melee": "melee", "spell": "magic"}


def reaches(state: State, gear: Gear, origin: Square, zone: Square) -> bool:
    gap = distance(origin, zone)
    return gap <= REACH.get(gear.kind, gap) and has_line(state.board, origin, zone)


def action_for(gear: Gear) -> Action:
    return "Item" if gear.kind == "item" else "Attack"


def weapons(creature: Sheet) -> list[Gear]:
    """The weapons and spells that a plain attack chooses from."""
    return [gear for gear in creature.pack if gear.kind != "item" and not gear.mends]


def attack_skill(attacker: Sheet, gear: Gear, *, stealthy: bool = False) -> Skill:
    return "stealth" if stealthy else max(_SKILLS.get(gear.kind, _THROWING), key=attacker.score)


def favours_stealth(attacker: Sheet, gear: Gear) -> bool:
    return gear.kind != "spell" and attacker.stealth > attacker.score(attack_skill(attacker, gear))


def dodge_skill(defender: Sheet) -> Skill:
    return "stealth" if defender.stealth > defender.athletics else "athletics"


def terms_of(roller: Sheet, skill: Skill) -> Terms:
    # Stealth is a defence even when it attacks.
    defends = roller.name if skill in ("athletics", "stealth") else None
    statuses = (Term(status.rolls, status.name) for status in roller.statuses if status.rolls)
    hindrance = [Term(DISADVANTAGE, "disadvantage")] if roller.disadvantage else []
    return (Term(roller.score(skill), skill.capitalize(), defends), *statuses, *hindrance)


def bonus_of(roller: Sheet, skill: Skill) -> int:
    return total(terms_of(roller, skill))


def attack(referee: Referee, attacker: Sheet, words: Words) -> None:
    """`attack Orc with Dagger using stealth`"""
    target = read_creature(words, referee.state, attacker)
    stealthy = words.maybe("using stealth")
    gear = read_gear(attacker, words) if words.maybe("with") else None
    stealthy = stealthy or words.maybe("using stealth")
    words.done()
    if gear and gear.kind == "item":
        raise Refusal(f"{gear.name} is an item, not a weapon: {'throw' if gear.throwable else 'use'} it.")
    require_action(referee, attacker, "Attack")
    let_fly(referee, attacker, gear or _first_to_reach(referee, attacker, target, stealthy), target, stealthy)


def throw(referee: Referee, thrower: Sheet, words: Words) -> None:
    """`throw Flask at Orc`"""
    gear = read_gear(thrower, words)
    words.expect("at")
    target = read_creature(words, referee.state, thrower, friendly=gear.mends)
    stealthy = words.maybe("using stealth")
    words.done()
    if gear.kind not in ("thrown", "item"):
        raise Refusal(f"{gear.name} cannot be thrown.")
    referee.require(gear.flies, f"{gear.name} cannot be thrown.")
    let_fly(referee, thrower, gear, target, stealthy)


def read_gear(owner: Sheet, words: Words) -> Gear:
    return words.named(owner.pack, f"in {owner.name}'s pack")


def _first_to_reach(referee: Referee, attacker: Sheet, target: Sheet, stealthy: bool) -> Gear:
    """If none can, the one whose refusal says most."""
    choices = [gear for gear in weapons(attacker) if not (stealthy and gear.kind == "spell")]
    if not choices:
        raise Refusal(f"{attacker.name} has no weapon{'' if stealthy else ' or spell'} to attack with.")
    return min(choices, key=lambda g: (not reaches(referee.state, g, attacker.at, target.at), g.mana > attacker.mana))


def require_reach(referee: Referee, user: Sheet, gear: Gear, target: Sheet) -> None:
    if not reaches(referee.state, gear, user.at, target.at):
        referee.require(has_line(referee.board, user, target), f"{user.name} cannot see {target.name}.")
        zones = "the same zone" if gear.kind == "melee" else "the same or a neighbouring zone"
        referee.require(False, f"{target.name} is too far: {gear.name} reaches only {zones}.")


def pay(referee: Referee, user: Sheet, gear: Gear) -> Sheet:
    """Spends the action and the mana, and uses up what is thrown or consumed."""
    referee.require(gear.mana <= user.mana, f"{gear.name} costs {gear.mana} mana, and {user.name} has {user.mana}.")
    spend(referee, user, action_for(gear))
    if gear.kind in ("thrown", "item"):
        user = referee.update(replace(user, pack=less(user.pack, gear)))
    return referee.update(replace(user, mana=max(user.mana - gear.mana, 0))) if gear.mana else user


def let_fly(referee: Referee, attacker: Sheet, gear: Gear, target: Sheet, stealthy: bool) -> None:
    if target.name == attacker.name:
        raise Refusal(f"{attacker.name} needs someone else to aim at.")
    if not target.standing:
        raise Refusal(f"{target.name} is already down.")
    require_action(referee, attacker, action_for(gear))
    referee.require(not (stealthy and gear.kind == "spell"), "A spell is cast with Academics, never with Stealth.")
    require_reach(referee, attacker, gear, target)
    attacker = referee.reveal(pay(referee, attacker, gear))
    shown_as = gear.shown_as or ("thrown" if gear.kind in ("thrown", "item") else None)
    referee.strike(attacker, target, _HOW.get(gear.kind, "missile"), weapon=gear.name, shown_as=shown_as)
    skill = attack_skill(attacker, gear, stealthy=stealthy)
    if reaction := _chosen_reaction(referee, attacker, gear, skill, target):
        _react(referee, attacker, gear, target, reaction)
    else:
        _dodge(referee, attacker, gear, skill, target)


def _chosen_reaction(referee: Referee, attacker: Sheet, gear: Gear, skill: Skill, defender: Sheet) -> Reaction | None:
    if not can_react(referee.state, defender):
        return None
    reactions = {reaction.name: reaction for reaction in defender.reactions}
    harms = {DODGE: expected_harm(referee.state, attacker, gear, skill, defender)}
    harms |= {name: harm_despite(reaction, gear, defender) for name, reaction in reactions.items()}
    known = defender.side != "party" or referee.seen(attacker)
    threat = f"{attacker.name} attacks {defender.name} with {gear.name}" if known else f"{defender.name} is attacked"
    # What an item from a foe's pocket does is not known until it lands.
    stakes = f", for {gear.damage} damage" if known and gear.kind != "item" and average(gear.damage) else ""
    is_open = known and (defender.side != "party" or not referee.state.veiled)
    lines = [f"{threat}{stakes}. Dodge for free, or use this round's one reaction?"]
    if is_open and (odds := _dodge_odds(referee.state, attacker, gear, skill, defender)):
        lines.append(f"Dodge: {odds}.")
    for name, reaction in reactions.items():
        odds = _reaction_odds(reaction, gear, defender) if known else ""
        back = f", deals {reaction.counter} back" if reaction.counter else ""
        lines.append(f"{name}: {odds}{back}." if odds else f"{name} {described(reaction)}.")
    return reactions.get(referee.ask(defender, "\n".join(lines), [*harms], min(harms, key=harms.__getitem__)))


def _dodge_odds(state: State, attacker: Sheet, gear: Gear, skill: Skill, defender: Sheet) -> str:
    """A match spares it the damage too, and a stylish attacker is taken to choose more damage."""
    dice = state.ledger.options.dice
    edge = bonus_of(attacker, skill) - bonus_of(defender, dodge_skill(defender))
    try:
        leads = margins_of(dice, dice)
        spared = sum(chance for lead, chance in leads.items() if lead + edge <= 0)
        if gear.kind == "item":
            return f"{percent(spared)} unhurt"
        stylish = sum(chance for lead, chance in leads.items() if lead + edge >= STYLE)
        hits = (*_damages(gear, 0, 1 - spared - stylish), *_damages(gear, STYLE_DAMAGE, stylish))
        return _in_figures([(0, spared), *hits], defender)
    except ValueError:  # Dice too wide to list.
        return ""


def _reaction_odds(reaction: Reaction, gear: Gear, defender: Sheet) -> str:
    if reaction.negate:
        return _in_figures([(0, 1)], defender)
    try:
        return "" if gear.kind == "item" else _in_figures(_damages(gear, -reaction.reduce, 1), defender)
    except ValueError:
        return ""


def _damages(gear: Gear, change: int, share: float) -> list[tuple[int, float]]:
    """Each damage that a hit can do, with its part of the hit's `share` of all chances."""
    return [(max(max(roll, 0) + change, 0), chance * share) for roll, chance in chances_of(gear.damage).items()]


def _in_figures(damages: list[tuple[int, float]], defender: Sheet) -> str:
    """`58% unhurt, 14% down, 1.5 damage on average`"""
    unhurt = sum(chance for damage, chance in damages if not damage)
    down = sum(chance for damage, chance in damages if damage >= defender.hp)
    mean = sum(damage * chance for damage, chance in damages)
    figures = [f"{percent(unhurt)} unhurt"]
    figures += [f"{percent(down)} down"] if down > 1e-9 else []
    figures += [f"{round(mean, 1):g} damage{' on average' * (len(damages) > 1)}"] if mean else []
    return ", ".join(figures)


def described(reaction: Reaction) -> str:
    """Completes “Parry …”."""
    does = ["stops the attack"] if reaction.negate else []
    does += [f"takes {reaction.reduce} off the damage"] if reaction.reduce and not reaction.negate else []
    does += [f"deals {reaction.counter} back"] if reaction.counter else []
    return " and ".join(does) or "lets the attack land"


def _react(referee: Referee, attacker: Sheet, gear: Gear, defender: Sheet, reaction: Reaction) -> None:
    referee.ledger = replace(referee.ledger, reacted=(*referee.ledger.reacted, defender.name))
    referee.note(f"{defender.name} reacts with {reaction.name}.", defender, flash=reaction.name, missed=reaction.negate)
    if not reaction.negate:
        land(referee, attacker, gear, defender, Term(-reaction.reduce, reaction.name, defender.name))
    if reaction.counter:
        with referee.acting(defender.name):
            wound(referee, attacker, reaction.counter, remark=reaction.name)


def _dodge(referee: Referee, attacker: Sheet, gear: Gear, skill: Skill, defender: Sheet) -> None:
    dice = referee.ledger.options.dice
    lead = referee.contest(
        Throw(attacker, "to attack", dice, terms_of(attacker, skill)),
        Throw(defender, "to dodge", dice, terms_of(defender, dodge_skill(defender))),
        meaning=lambda lead: (lead > 0, lead < 0, abs(lead) >= STYLE),
    )
    for roller in (attacker, defender):
        if roller.disadvantage:
            referee.update(replace(referee[roller.name], disadvantage=False))
    if lead > 0:
        extra = _style(referee, attacker, defender, ("damage", "disadvantage", "other")) if lead >= STYLE else None
        land(referee, attacker, gear, defender, Term(STYLE_DAMAGE if extra == "damage" else 0, "style"))
    elif lead == 0:
        referee.note(f"A match: {defender.name} takes no damage.", defender, flash="Match", missed=True)
        apply_status(referee, gear, defender)
    else:
        referee.note(f"A miss: {defender.name} dodges.", defender, flash="Miss")
        if lead <= -STYLE:
            _style(referee, defender, attacker, ("disadvantage", "other"))


def _style(referee: Referee, winner: Sheet, loser: Sheet, extras: tuple[str, ...]) -> str:
    """Asks the winner for the extra. Extra damage is the caller's to deal."""
    referee.note(f"{winner.name} succeeds with style!", winner, flash="Style!", tone="good")
    named = loser.name if winner.side != "party" else referee.called(loser)
    more = f"{STYLE_DAMAGE} more damage, " if "damage" in extras else ""
    prompt = f"{winner.name} succeeds with style: {more}−2 on {named}'s next roll, or something that the GM narrates?"
    extra = referee.ask(winner, prompt, extras)
    if extra == "disadvantage":
        referee.update(replace(referee[loser.name], disadvantage=True))
        referee.note(f"{loser.name} is at a disadvantage: −2 on the next roll.", loser, flash="−2", tone="bad")
    elif extra == "other":
        referee.note(f"The GM narrates what else {winner.name} pulls off.", winner)
    return extra


def expected_harm(state: State, attacker: Sheet, gear: Gear, skill: Skill, defender: Sheet) -> float:
    """What an attack that is dodged is worth on average. It guides choices; the odds shown play the rule itself."""
    dice = state.ledger.options.dice
    damage = average(gear.damage)
    edge = bonus_of(attacker, skill) - bonus_of(defender, dodge_skill(defender))
    try:
        leads = margins_of(dice, dice)
    except ValueError:  # Dice too wide to list: a die's luck is then all that counts.
        leads = {-STYLE: 0.5, STYLE: 0.5}
    hit, stylish = _harm(gear, damage, defender), _harm(gear, damage + STYLE_DAMAGE, defender)
    match = _harm(gear, 0, defender)
    return sum(
        chance * (stylish if lead + edge >= STYLE else hit if lead + edge else match)
        for lead, chance in leads.items()
        if lead + edge >= 0
    )


def harm_despite(reaction: Reaction, gear: Gear, defender: Sheet) -> float:
    taken = 0 if reaction.negate else _harm(gear, max(average(gear.damage) - reaction.reduce, 0), defender)
    return taken - reaction.counter * 0.75


def _harm(gear: Gear, damage: float, defender: Sheet) -> float:
    """A blow that drops its target is worth more than the HP it takes, since that target acts no more."""
    if damage >= defender.hp:
        return defender.hp + 4
    return damage + STATUS_WORTH if gear.status and not defender.bears(gear.status) else damage
