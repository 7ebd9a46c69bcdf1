"""Casting a spell, and what it does to its target."""

from dataclasses import replace

from vtt.engine.mechanics.relations import steps_apart
from vtt.engine.model.state import bounded
from vtt.engine.referees.referee import Throw
from vtt.engine.text.phrases import plural
from vtt.rulesets.clog.acts import finishes, mend
from vtt.rulesets.clog.attacks import line_of_fire, why_out_of_reach, wound
from vtt.rulesets.clog.ledger import Deed
from vtt.rulesets.clog.round import Round
from vtt.rulesets.clog.sheet import Sheet, Spell


def cast(play: Round, caster: Sheet, deed: Deed) -> bool:
    spell = next((s for s in caster.spells if s.name == deed.text), None)
    target = play.target_of(deed)
    if not finishes(play, caster, deed):
        return True
    if not (spell and target and _reaches(play, caster, spell, target)):
        play.say(caster, f"has no target for {deed.text}", flash="No target")
        return False
    spent = replace(spell, cast=bounded(spell.cast + 1))
    caster = play.state[caster.name]
    play.referee.update(replace(caster, spells=tuple(spent if known is spell else known for known in caster.spells)))
    enchant(play, caster, spell, target)
    return True


def _reaches(play: Round, caster: Sheet, spell: Spell, target: Sheet) -> bool:
    line = not target.hidden and line_of_fire(play.state, caster, target)
    return bool(line and steps_apart(*line) <= spell.range and (target.standing or spell.heal))


def weigh(play: Round, caster: Sheet, deed: Deed) -> None:
    """The spell as if it went off now."""
    spell, target = next(s for s in caster.spells if s.name == deed.text), play.state[deed.target]
    if (wait := spell.rounds - deed.progress(caster)) > 1:
        play.referee.remark(f"It goes off after {plural(wait, 'round')} of casting.")
    if _reaches(play, caster, spell, target):
        enchant(play, caster, spell, target)
    else:
        play.referee.strike(caster, target)
        is_fit = target.standing or spell.heal
        play.referee.remark(why_out_of_reach(play.state, caster, target, spell.range) if is_fit else "It has fallen.")


def enchant(play: Round, caster: Sheet, spell: Spell, target: Sheet) -> None:
    referee, name = play.referee, target.name
    play.show(caster, target)
    caster = referee.reveal(caster)
    shown_as = spell.shown_as or ("healing" if spell.heal and not spell.damage else None)
    area = target.squares if spell.persons > 1 and target.team else ()
    referee.strike(caster, target, "magic", "targets", spell.name, shown_as=shown_as, area=area)
    if spell.damage:
        damage = max(referee.roll(Throw(caster, f"for {spell.name}", spell.damage)), 0)
        for _ in range(min(spell.persons, target.heads)):
            wound(play, referee[name], damage, remark=spell.name)
    if spell.heal:
        mend(referee, referee[name], referee.roll(Throw(caster, f"for {spell.name}", spell.heal)), spell.persons)
    if not (target := referee[name]).standing:
        return
    if spell.sleep:
        sleepers = min(target.stunned + spell.persons, target.heads)
        target = replace(target, stunned=sleepers, wakes_in=bounded(spell.sleep + 1))
        play.say(target, f"has {sleepers} asleep" if target.able else "falls asleep", flash="Asleep")
    if spell.scatter and target.team:
        target = replace(target, disordered=True)
        play.say(target, "is disordered", flash="Disordered")
    if spell.topple:
        target = replace(target, prone=True)
        play.say(target, "is knocked prone", flash="Prone")
    if spell.fear:
        target = replace(target, wavering=True)
        play.say(target, "wavers", flash="Afraid")
    referee.update(target)
