"""Encounters as a page of notes, in Markdown that reads as well unrendered."""

from collections.abc import Iterator, Sequence

from vtt.engine.model.events import signed
from vtt.engine.text.markdown import escaped
from vtt.rulesets.percentile.bestiary import Beast, Encounter, damage_points


def profile(beast: Beast) -> list[str]:
    """The numbers to know before running it, a line for each step."""
    defense = f"defense {signed(beast.defense)} (dodge {beast.dodge:+}, parry {beast.parry:+})"
    wits = "sentient: uses its treasure and picks its targets" if beast.sentient else "attacks the nearest enemy"
    return [
        f"Offense {signed(beast.offense)}, {defense}, armor {beast.armor}",
        f"Initiative d100{beast.coordination:+}, move {beast.move}",
        f"Attacks: {'; '.join(f'{attack.name} {attack.summary}' for attack in beast.attacks) or 'none'}",
        f"Intelligence {beast.intelligence}, {wits}",
    ]


def page(title: str, encounters: Sequence[Encounter]) -> str:
    sections = (line for group in encounters for line in _section(group))
    return "\n".join([f"# Encounters: {escaped(title)}", *sections]) + "\n"


def _section(group: Encounter) -> Iterator[str]:
    beast = group.creature
    yield f"\n## {escaped(group.name)}: {len(group.members)} × {escaped(beast.name)}"
    paragraphs = f"{group.description}\n{beast.description}".splitlines()
    yield from (f"\n{escaped(text)}" for text in paragraphs if text.strip())
    yield ""
    yield from (f"- {escaped(line)}" for line in profile(beast))
    yield f"- Set-up: {escaped(f'{group.setup.name}. {group.setup.description}') if group.setup else 'hostile'}"
    yield ""
    for place, (member, creature) in enumerate(zip(group.members, group.creatures((0, 0)), strict=True), 1):
        yield f"{place}. {damage_points(creature.hp)}"
        yield from (f"   - {escaped(bought.name)}: {escaped(bought.summary)}" for bought in member.modifications)
        if member.unspent > 0:
            yield f"   - Modification points to spend: {member.unspent}"
        yield from (f"   - Treasure: {escaped(item.label)} ({escaped(item.summary)})" for item in member.treasure)
