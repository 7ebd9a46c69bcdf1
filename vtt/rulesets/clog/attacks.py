"""Target numbers, attack rolls and hits."""

from dataclasses import replace

from vtt.board.squares import Square, between
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.relations import best_line, distance, has_line, steps_apart
from vtt.engine.model.dice import Group
from vtt.engine.model.events import Rolled, Term, Terms, sum_of, total
from vtt.engine.referees.referee import Throw
from vtt.engine.text.phrases import plural
from vtt.rulesets.clog.contact import contacts, engaged, flanked
from vtt.rulesets.clog.ledger import Deed, State, named
from vtt.rulesets.clog.round import Round
from vtt.rulesets.clog.sheet import FISTS, Sheet, Weapon
from vtt.rulesets.clog.volleys import EXPOSING, volleys

STEPS = {5: "very difficult", 8: "difficult", 10: "regular", 12: "easy", 15: "very easy"}
TARGET_NUMBERS = range(1, 21)
_BANDS = ((13, "short range"), (10, "effective range"), (7, "long range"))
_ASSESSED = "by the GM"


def melee_tn(state: State, target: Sheet) -> Terms:
    """The target number by position, before any bracing."""
    weaknesses = {
        "surprised": state.ledger.surprised(target),
        "helpless": not target.able,
        "unarmed": target.arms is FISTS,
        "prone": target.prone,
    }
    if weakness := next((name for name, holds in weaknesses.items() if holds), None):
        return Term(10, "regular"), Term(5, weakness)
    return (Term(10, "regular"), Term(2, "flanked")) if flanked(state, target) else (Term(10, "regular"),)


def against_brace(terms: Terms) -> Terms:
    tn = total(terms)
    return *terms, Term(max((step for step in STEPS if step < tn), default=tn) - tn, "braced")


def line_of_fire(state: State, shooter: Sheet, target: Sheet) -> tuple[Square, Square] | None:
    """The shortest clear line between the two."""
    line = best_line(state.board, shooter, target)
    return line if has_line(state.board, *line) else None


def why_out_of_reach(state: State, shooter: Sheet, target: Sheet, furthest: int) -> str:
    if (line := line_of_fire(state, shooter, target)) and (apart := steps_apart(*line)) > furthest:
        return f"It is {plural(apart, 'square')} away, and the range is {furthest}."
    return "There is no clear line to it."


def ranged_tn(state: State, shooter: Sheet, target: Sheet, cover: int | None = None) -> Terms | None:
    """None if there is no shot. One shoots over a low obstacle at one's own feet."""
    if shooter.missile is None or (line := line_of_fire(state, shooter, target)) is None:
        return None
    band = next((b for b, far in zip(_BANDS, shooter.missile.bands, strict=True) if steps_apart(*line) <= far), None)
    if band is None:
        return None
    if cover is None:
        low = [square for square in between(*line) if state.board[square] == Terrain.LOW]
        behind = any(distance(square, line[0]) > 1 or distance(square, line[1]) == 1 for square in low)
        cover = 2 if behind else int(target.prone)
    modifiers = state.ledger.options.modifiers
    aim = Term(min(shooter.aimed, len(modifiers)), "aim")
    return Term(*band), Term(-cover, "cover"), *(Term(-1, modifier) for modifier in modifiers), aim


def melee_terms(play: Round, attacker: Sheet, target: Sheet, tn: int | None = None) -> Terms:
    terms = (Term(tn, _ASSESSED),) if tn else _assessed(play, attacker, target, melee_tn(play.state, target))
    return against_brace(terms) if play.line(target).does("brace") and target.able else terms


def shot_terms(play: Round, shooter: Sheet, target: Sheet, deed: Deed) -> Terms | None:
    terms = ranged_tn(play.state, shooter, target, deed.cover)
    if terms is None:
        return None
    if deed.tn:
        return (Term(deed.tn, _ASSESSED),)
    return _assessed(play, shooter, target, terms)


def _assessed(play: Round, attacker: Sheet, target: Sheet, terms: Terms) -> Terms:
    if not play.state.ledger.options.pause:
        return terms
    prompt = f"The target number for {attacker.name} against {target.name}? By the rules: {sum_of(terms)}."
    prompt += " A d20 of that or less hits."
    choices = sorted({*TARGET_NUMBERS, total(terms)})
    tn = int(play.referee.ask("foes", prompt, [str(choice) for choice in choices], str(total(terms))))
    return terms if tn == total(terms) else (Term(tn, _ASSESSED),)


def melee(play: Round, attacker: Sheet, target: Sheet, count: int, verb: str, tn: int | None = None) -> None:
    referee = play.referee
    with referee.acting(attacker.name):
        play.show(attacker, target)
        attacker = referee.reveal(attacker)
        referee.strike(attacker, target, "melee", verb, attacker.arms.name, shown_as=attacker.arms.shown_as)
        if _volley(play, attacker, target, attacker.arms, count, melee_terms(play, attacker, target, tn)):
            referee.update(replace(referee[attacker.name], weapon=replace(attacker.arms, fouled=True)))


def fight(play: Round, attacker: Sheet) -> None:
    """Its turn in a melee phase: the target of its order if that is at hand, or else the first enemy that is."""
    line = play.line(attacker)
    if deed := line.does("execute"):
        if (doomed := play.target_of(deed)) is None:
            play.give_up(attacker, f"{deed.target} is gone")
        elif execute(play, attacker, doomed, waived=deed.waived):
            play.cross_out(attacker, deed)
        return
    deed = line.does("attack")
    stands_back = attacker.hidden or (attacker.attached and not attacker.exposed)
    if any(other.major and other is not deed for other in line.deeds) or (stands_back and not deed):
        return
    victim = deed.target if deed else ""
    enemies = sorted(
        engaged(play.state, attacker, victim=victim), key=lambda enemy: not deed or enemy.name != deed.target
    )
    sides = [enemy.name for _, enemy in contacts(play.state, attacker, victim=victim)]
    left = attacker.able
    for enemy in enemies:
        if count := min(left, attacker.rank * sides.count(enemy.name)):
            tn = deed.tn if deed and enemy.name == deed.target else None
            melee(play, play.state[attacker.name], enemy, count, "attacks", tn)
            left -= count
    if enemies and deed:
        play.cross_out(attacker, deed)
    elif deed:
        play.give_up(attacker, _out_of_reach(play, attacker, deed))


def _out_of_reach(play: Round, attacker: Sheet, deed: Deed) -> str:
    target = named(play.referee.knowledge(attacker.side), deed.target)
    if target is None:
        return f"{deed.target} is out of sight"
    if not target.standing:
        return f"{target.name} is already {target.state}"
    if (squares := steps_apart(attacker, target)) <= 1:
        return f"{target.name} cannot be struck from there"
    return f"{target.name} is {squares} squares away, and melee reaches only the next square"


def execute(play: Round, attacker: Sheet, victim: Sheet, *, waived: bool = False, afar: bool = False) -> bool:
    """Each person who can reach kills one who is helpless, with no roll."""
    referee = play.referee
    line = line_of_fire(play.state, attacker, victim)
    if not (afar or (line and steps_apart(*line) <= 1)) or (victim.able and not waived):
        play.say(attacker, "finds nobody helpless within reach")
        return False
    play.show(attacker, victim)
    arms = attacker.arms
    referee.strike(referee.reveal(attacker), victim, "melee", "executes", arms.name, shown_as=arms.shown_as)
    killed = min(attacker.rank, victim.heads)
    for _ in range(killed):
        member = play.next_hit(referee[victim.name])
        wound(play, referee[victim.name], referee[victim.name].bodies[member], member=member, wakes=False)
    victim = referee[victim.name]
    referee.update(replace(victim, lost=min(victim.lost + (killed or attacker.rank), len(victim.bodies))))
    return True


def shoot(play: Round, shooter: Sheet, deed: Deed) -> bool:
    referee = play.referee
    target = play.target_of(deed)
    missile = shooter.missile
    in_play = target and target.standing and not target.hidden
    if not (missile and missile.ready and target and in_play and ranged_tn(play.state, shooter, target)):
        play.say(shooter, "has no shot", flash="No shot")
        return False
    play.show(shooter, target)
    referee.strike(referee.reveal(shooter), target, "missile", "shoots at", missile.name, shown_as=missile.shown_as)
    fouled = _volley(play, shooter, target, missile, shooter.able, shot_terms(play, shooter, target, deed) or ())
    spent = replace(missile, fouled=fouled, unloaded=missile.reload)
    referee.update(replace(referee[shooter.name], missile=spent, aimed=0))
    return True


def _volley(play: Round, attacker: Sheet, target: Sheet, weapon: Weapon, count: int, terms: Terms) -> bool:
    """One d20 for each person, thrown together. True if it ends in a mishap."""
    referee = play.referee
    tn = total(terms)
    referee.note(f"Target number: {sum_of(terms)}.", attacker, target)
    throw = Throw(referee[attacker.name], f"to hit on {tn} or less", f"{count}d20")
    if count == 1:
        faces: tuple[int, ...] = (referee.roll(throw, lambda face: face <= tn and (face % 2, face <= EXPOSING)),)
    else:
        faces = referee.pool(
            throw, Group(count, 20), lambda: volleys(target, _exposed(play, target), weapon, count, tn)
        )
        hits = sum(face <= tn for face in faces)
        result = (Term(hits, "hit" if hits == 1 else "hits"),)
        referee.tell(Rolled(who=attacker.name, why=throw.why, dice=tuple((20, face) for face in faces), terms=result))
    for face in faces:
        if face <= tn:
            hit(play, referee[target.name], weapon, face)
    if min(faces) > tn:
        referee.note(f"The attack misses {target.name}.", target, flash="Miss")
    if mishap := weapon.mishap > tn and weapon.mishap in faces:
        referee.note(
            f"{attacker.name} has a mishap: the {weapon.name} is fouled.", attacker, flash="Mishap", tone="bad"
        )
    return mishap


def _exposed(play: Round, team: Sheet) -> list[Sheet]:
    riders = (pc for pc in play.state.standing(team.side) if pc.attached == team.name)
    return [pc for pc in riders if pc.exposed or play.line(pc).does("attack", "shoot")]


def hit(play: Round, target: Sheet, weapon: Weapon, face: int) -> None:
    if face <= EXPOSING:
        target = next(iter(_exposed(play, target)), target)
    if target.heads:
        power = Term(weapon.odd if face % 2 else weapon.even, f"damage on an {'odd' if face % 2 else 'even'} roll")
        terms = (power, Term(-target.armor, "armor", defends=target.name))
        wound(play, target, weapon.damage(face, target.armor), terms, "at least 1" if total(terms) < 1 else "")


def wound(
    play: Round,
    target: Sheet,
    amount: int,
    terms: Terms = (),
    remark: str = "",
    *,
    member: int | None = None,
    wakes: bool = True,
) -> Sheet:
    """Damage to one person, by default the next in turn. It wakes those who would wake by themselves."""
    member = play.next_hit(target) if member is None else member
    bodies = [*target.bodies]
    bodies[member] = max(bodies[member] - amount, 0)
    after = target.with_bodies(bodies)
    if wakes and target.wakes_in and target.stunned >= target.heads:
        after = replace(after, stunned=target.heads - 1)
    who = f"member {member + 1} {'is hurt' if bodies[member] else 'falls'}" if target.team else ""
    return play.referee.hurt(after, amount, terms, ", ".join(filter(None, (remark, who))))


def weigh(play: Round, attacker: Sheet, deed: Deed) -> None:
    """The whole volley, against the target as it now stands. A blow takes for granted that they are side by side."""
    referee = play.referee
    target = play.state[deed.target]
    terms: Terms | None
    weapon_range = max(attacker.missile.bands) if attacker.missile else 1
    if deed.verb == "shoot" and attacker.missile:
        weapon, count, terms = attacker.missile, attacker.able, shot_terms(play, attacker, target, deed)
    else:
        sides = max(
            [enemy.name for _, enemy in contacts(play.state, attacker, victim=target.name)].count(target.name), 1
        )
        count = min(attacker.able, attacker.rank * sides)
        weapon, terms = attacker.arms, melee_terms(play, attacker, target, deed.tn)
    referee.strike(attacker, target)
    if terms is None:
        referee.remark(why_out_of_reach(play.state, attacker, target, weapon_range))
    elif count:
        referee.remark(f"{plural(count, 'd20')} to hit, on {total(terms)} or less ({sum_of(terms)}).")
        _volley(play, attacker, target, weapon, count, terms)
