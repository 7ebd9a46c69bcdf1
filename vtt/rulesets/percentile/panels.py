"""The GM's panel for preparing encounters, in the order of the source's steps."""

from collections.abc import Iterator, Sequence

from vtt.engine.model.library import Library
from vtt.engine.model.offers import Cell, Cells, Offer, Panel, gm_button, gm_offer, heading
from vtt.engine.orders.words import key_of, spelled
from vtt.rulesets.percentile.bestiary import Beast, Encounter, Member, Modification, Setup
from vtt.rulesets.percentile.ledger import State
from vtt.rulesets.percentile.notes import page, profile
from vtt.rulesets.percentile.preparing import SHELF, kept
from vtt.rulesets.percentile.rolling import RARITIES, setup_table
from vtt.rulesets.percentile.sheet import Sheet, Treasure

_DIE = "dice-multiple"


def encounters_panel(state: State, library: Library, selected: Sheet | None) -> Panel:
    draft = state.ledger.draft
    groups = kept(library)
    lines = [*_steps(library, draft)] if draft else [*_start(library), *_kept(state, groups)]
    if selected and selected.standing and selected.modification_points:
        verb = f"modify {spelled(selected.name)} with"
        wares = _wares(library, verb, selected.modification_points, selected.modifications)
        lines.append((Cell(selected.name, heading=True), Cell(f"Spend {selected.modification_points}", wares, "cart")))
    if draft and draft.members:
        groups = [*(group for group in groups if group.name != draft.name), draft]
    return Panel(title="Encounters", icon=_DIE, rows=tuple(lines), export=page(state.name, groups) if groups else "")


def _beasts(library: Library, order: str, *, anywhere: bool = False, after: str = "") -> tuple[Offer, ...]:
    return tuple(
        gm_offer(
            beast.name,
            order.format(spelled(beast.name)),
            icon=beast.emblem or "",
            hint=beast.description,
            anywhere=anywhere,
            after=after,
        )
        for beast in library.all(Beast)
    )


def _start(library: Library) -> Iterator[Cells]:
    yield (Cell("Prepare an encounter step by step, or roll one straight onto the map. The players see none of it."),)
    at_once = _beasts(library, "encounter {} at", anywhere=True, after="setup roll")
    yield (
        Cell("Prepare…", _beasts(library, "prepare {}"), "book-open-page-variant", "Pick a creature and read it."),
        Cell("Roll and drop…", at_once, _DIE, "Pick a creature, then click a square."),
    )


def _kept(state: State, groups: Sequence[Encounter]) -> Iterator[Cells]:
    own = {key_of(str(table.get("name"))) for table in state.shelves.get(SHELF, ())}
    for title, staged in (("Kept for later", False), ("Already dropped", True)):
        if listed := [group for group in groups if (group.name in state.ledger.staged) == staged]:
            yield heading(title)
            yield from _shelf(listed, own, "Drop again" if staged else "Drop")


def _shelf(groups: Sequence[Encounter], own: set[tuple[str, ...]], drop: str) -> Iterator[Cells]:
    for group in groups:
        name = spelled(group.name)
        what = f"{len(group.members)} × {group.creature.name}"
        yield (Cell(f"{group.name}: {what}{f', {group.setup.name}' if group.setup else ''}", hint=group.description),)
        yield (
            gm_button(drop, f"stage {name} at", "map-marker-down", "Then click a square.", anywhere=True),
            gm_button("Change", f"reopen {name}", "pencil"),
            gm_button("Forget", f"forget {name}", "delete") if key_of(group.name) in own else Cell(),
        )


def _steps(library: Library, draft: Encounter) -> Iterator[Cells]:
    beast = draft.creature
    yield (
        Cell("1  The creature", heading=True),
        Cell(beast.name, _beasts(library, "prepare {}"), beast.emblem or "", "Start again with another."),
        gm_button("Roll it all", "draft roll all", _DIE, "The number, each creature, and the set-up."),
    )
    yield (Cell("\n".join(filter(None, (beast.description, *profile(beast))))),)
    yield (
        Cell("2  The number", heading=True),
        gm_button(f"{len(draft.members) or 'Choose'}", "draft set number to", "pencil", asks="How many are there?"),
        gm_button(f"Roll {beast.number}", "draft roll number", _DIE, "Each newcomer is rolled too."),
    )
    yield heading("3  Damage-points, modification points and treasure")
    if not draft.members:
        yield (Cell("These are rolled with the number, and can then be changed."),)
    else:
        yield (
            gm_button(beast.hp, "draft roll hp", _DIE, "Roll everyone's damage-points again."),
            gm_button(
                beast.modification_points, "draft roll points", _DIE, "Roll everyone's modification points again."
            ),
            gm_button(f"{beast.treasure}%", "draft roll treasure", _DIE, "Roll everyone's treasure again."),
        )
    for place, member in enumerate(draft.members, 1):
        yield from _member(library, place, member)
    yield (
        Cell("4  The set-up", heading=True),
        Cell(draft.setup.name if draft.setup else "Choose", _setups(library), "pencil"),
        gm_button("Roll d100", "draft roll setup", _DIE),
    )
    yield from ((Cell(text),) for text in (draft.setup and draft.setup.description, draft.description) if text)
    yield tuple(_endings(draft))


def _endings(draft: Encounter) -> Iterator[Cell]:
    if draft.members:
        yield gm_button("Drop", "draft drop at", "map-marker-down", "Then click a square.", anywhere=True)
        ways = (
            gm_offer(f"Keep as {draft.name}", "draft keep"),
            gm_offer("Keep under another name", "draft keep as", asks="What is this encounter called?"),
        )
        yield Cell("Keep", ways, "content-save", "It stays with the map, and goes on the page of notes.")
    yield gm_button("Notes", "draft set notes to", "note-edit", asks="Your notes on this encounter")
    yield gm_button("Discard", "draft discard", "close")


def _member(library: Library, place: int, member: Member) -> Iterator[Cells]:
    def again(part: str) -> Offer:
        return gm_offer("Roll again", f"draft roll {part} {place}", icon=_DIE)

    def typed(part: str, prompt: str) -> Offer:
        return gm_offer("Type a number", f"draft set {part} {place} to", icon="pencil", asks=prompt)

    owned = [bought.name for bought in member.modifications]
    refunds = (gm_offer(f"Give back {n}", f"draft refund {spelled(n)} for {place}", icon="undo") for n in owned)
    wares = _wares(library, "draft buy", member.unspent, owned, f" for {place}")
    points = (again("points"), typed("points", "Its modification points"), *refunds, *wares)
    order = [*RARITIES, None]
    items = (
        gm_offer(
            f"{item.name} ({item.rarity})" if item.rarity else item.name,
            f"draft set treasure {place} to {spelled(item.name)}",
            icon=item.icon,
            hint=item.summary,
        )
        for item in sorted(library.all(Treasure), key=lambda item: order.index(item.rarity))
    )
    hoard = (again("treasure"), gm_offer("None", f"draft set treasure {place} to none"), *items)
    carried = ", ".join(item.name for item in member.treasure)
    yield (
        Cell(f"No. {place}: {member.hp}", (again("hp"), typed("hp", "Its damage-points")), "heart", "Damage-points"),
        Cell(f"{member.unspent} of {member.modification_points} left", points, "cart", "Modification points to spend"),
        Cell(carried or "None", hoard, "treasure-chest", "; ".join(item.summary for item in member.treasure)),
    )
    if owned:
        yield (Cell("; ".join(f"{bought.name} ({bought.summary})" for bought in member.modifications)),)


def _wares(library: Library, verb: str, points: int, owned: Sequence[str], whom: str = "") -> tuple[Offer, ...]:
    return tuple(
        gm_offer(
            f"{ware.name} ({ware.cost}): {ware.summary}".removesuffix(": "),
            f"{verb} {spelled(ware.name)}{whom}",
            hint=f"Costs {ware.cost} of the {points} left. {ware.description}".strip(),
        )
        for ware in library.all(Modification)
        if ware.cost <= points and ware.name not in owned
    )


def _setups(library: Library) -> tuple[Offer, ...]:
    setups = library.all(Setup)
    faces = {}
    lowest = 1
    for setup, highest in setup_table(setups):
        if highest >= lowest:
            faces[setup.name] = f" ({lowest}–{highest})"
        lowest = highest + 1
    return tuple(
        gm_offer(s.name + faces.get(s.name, ""), f"draft set setup to {spelled(s.name)}", hint=s.description)
        for s in setups
    )
