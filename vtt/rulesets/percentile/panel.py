"""The GM's panel for preparing encounters, in the order of the source's steps."""

from collections.abc import Iterator, Sequence
from functools import partial

from vtt.engine.library import Library
from vtt.engine.offers import Cell, Offer, Panel
from vtt.engine.words import GM, key_of, spelled
from vtt.rulesets.percentile.bestiary import Beast, Encounter, Member, Modification, Setup
from vtt.rulesets.percentile.ledger import Scene
from vtt.rulesets.percentile.notes import page, profile
from vtt.rulesets.percentile.preparing import SHELF, kept
from vtt.rulesets.percentile.rolling import RARITIES, setup_table
from vtt.rulesets.percentile.sheet import Fighter, Treasure

Line = tuple[Cell, ...]
_DIE = "dice-multiple"
_offer = partial(Offer, actor=GM)


def encounters_panel(state: Scene, library: Library, selected: Fighter | None) -> Panel:
    draft, groups = state.ledger.draft, kept(library)
    lines = [*_steps(library, draft)] if draft else [*_start(library), *_kept(state, groups)]
    if selected and selected.standing and selected.modification_points:
        order = f"modify {spelled(selected.name)} with {{}}"
        wares = _wares(library, order, selected.modification_points, selected.modifications)
        lines.append((Cell(selected.name, heading=True), Cell(f"Spend {selected.modification_points}", wares, "cart")))
    if draft and draft.members:
        groups = [*(group for group in groups if group.name != draft.name), draft]
    return Panel(title="Encounters", icon=_DIE, rows=tuple(lines), export=page(state.name, groups) if groups else "")


def _button(label: str, text: str, icon: str, hint: str = "", *, asks: str = "", anywhere: bool = False) -> Cell:
    return Cell(label, (_offer(label=label, text=text, hint=hint, asks=asks, anywhere=anywhere),), icon, hint)


def _beasts(library: Library, order: str, *, anywhere: bool = False, after: str = "") -> tuple[Offer, ...]:
    return tuple(
        _offer(
            label=beast.name,
            text=order.format(spelled(beast.name)),
            icon=beast.emblem or "",
            hint=beast.description,
            anywhere=anywhere,
            after=after,
        )
        for beast in library.all(Beast)
    )


def _start(library: Library) -> Iterator[Line]:
    yield (Cell("Prepare an encounter step by step, or roll one straight onto the map. The players see none of it."),)
    at_once = _beasts(library, "encounter {} at", anywhere=True, after="setup roll")
    yield (
        Cell("Prepare…", _beasts(library, "prepare {}"), "book-open-page-variant", "Pick a creature and read it."),
        Cell("Roll and drop…", at_once, _DIE, "Pick a creature, then click a square."),
    )


def _kept(state: Scene, groups: Sequence[Encounter]) -> Iterator[Line]:
    own = {key_of(str(table.get("name"))) for table in state.shelves.get(SHELF, ())}
    if groups:
        yield (Cell("Kept for later", heading=True),)
    for group in groups:
        name, what = spelled(group.name), f"{len(group.members)} × {group.creature.name}"
        yield (Cell(f"{group.name}: {what}{f', {group.setup.name}' if group.setup else ''}", hint=group.description),)
        yield (
            _button("Drop", f"stage {name} at", "map-marker-down", "Then click a square.", anywhere=True),
            _button("Change", f"reopen {name}", "pencil"),
            _button("Forget", f"forget {name}", "delete") if key_of(group.name) in own else Cell(),
        )


def _steps(library: Library, draft: Encounter) -> Iterator[Line]:
    beast = draft.creature
    yield (
        Cell("1  The creature", heading=True),
        Cell(beast.name, _beasts(library, "prepare {}"), beast.emblem or "", "Start again with another."),
        _button("Roll it all", "draft roll all", _DIE, "The number, each creature, and the set-up."),
    )
    yield (Cell("\n".join(filter(None, (beast.description, *profile(beast))))),)
    yield (
        Cell("2  The number", heading=True),
        _button(f"{len(draft.members) or 'Choose'}", "draft set number to", "pencil", asks="How many are there?"),
        _button(f"Roll {beast.number}", "draft roll number", _DIE, "Each newcomer is rolled too."),
    )
    yield (Cell("3  Damage-points, modification points and treasure", heading=True),)
    if not draft.members:
        yield (Cell("These are rolled with the number, and can then be changed."),)
    else:
        yield (
            _button(beast.hp, "draft roll hp", _DIE, "Roll everyone's damage-points again."),
            _button(beast.modification_points, "draft roll points", _DIE, "Roll everyone's modification points again."),
            _button(f"{beast.treasure}%", "draft roll treasure", _DIE, "Roll everyone's treasure again."),
        )
    for place, member in enumerate(draft.members, 1):
        yield from _member(library, place, member)
    yield (
        Cell("4  The set-up", heading=True),
        Cell(draft.setup.name if draft.setup else "Choose", _setups(library), "pencil"),
        _button("Roll d100", "draft roll setup", _DIE),
    )
    yield from ((Cell(text),) for text in (draft.setup and draft.setup.description, draft.description) if text)
    yield tuple(_endings(draft))


def _endings(draft: Encounter) -> Iterator[Cell]:
    if draft.members:
        yield _button("Drop", "draft drop at", "map-marker-down", "Then click a square.", anywhere=True)
        ways = (
            _offer(label=f"Keep as {draft.name}", text="draft keep"),
            _offer(label="Keep under another name", text="draft keep as", asks="What is this encounter called?"),
        )
        yield Cell("Keep", ways, "content-save", "It stays with the map, and goes on the page of notes.")
    yield _button("Notes", "draft set notes to", "note-edit", asks="Your notes on this encounter")
    yield _button("Discard", "draft discard", "close")


def _member(library: Library, place: int, member: Member) -> Iterator[Line]:
    def again(part: str) -> Offer:
        return _offer(label="Roll again", text=f"draft roll {part} {place}", icon=_DIE)

    def typed(part: str, prompt: str) -> Offer:
        return _offer(label="Type a number", text=f"draft set {part} {place} to", icon="pencil", asks=prompt)

    owned = [bought.name for bought in member.modifications]
    refunds = (
        _offer(label=f"Give back {n}", text=f"draft refund {spelled(n)} for {place}", icon="undo") for n in owned
    )
    wares = _wares(library, f"draft buy {{}} for {place}", member.unspent, owned)
    points = (again("points"), typed("points", "Its modification points"), *refunds, *wares)
    order = [*RARITIES, None]
    items = (
        _offer(
            label=f"{item.name} ({item.rarity})" if item.rarity else item.name,
            text=f"draft set treasure {place} to {spelled(item.name)}",
            icon=item.icon,
            hint=item.summary,
        )
        for item in sorted(library.all(Treasure), key=lambda item: order.index(item.rarity))
    )
    hoard = (again("treasure"), _offer(label="None", text=f"draft set treasure {place} to none"), *items)
    carried = ", ".join(item.name for item in member.treasure)
    yield (
        Cell(f"No. {place}: {member.hp}", (again("hp"), typed("hp", "Its damage-points")), "heart", "Damage-points"),
        Cell(f"{member.unspent} of {member.modification_points}", points, "cart", "Modification points to spend"),
        Cell(carried or "None", hoard, "treasure-chest", "; ".join(item.summary for item in member.treasure)),
    )
    if owned:
        yield (Cell("; ".join(f"{bought.name} ({bought.summary})" for bought in member.modifications)),)


def _wares(library: Library, order: str, points: int, owned: Sequence[str]) -> tuple[Offer, ...]:
    return tuple(
        _offer(
            label=f"{ware.name} ({ware.cost})", text=spelled(ware.name).join(order.rsplit("{}", 1)), hint=ware.summary
        )
        for ware in library.all(Modification)
        if ware.cost <= points and ware.name not in owned
    )


def _setups(library: Library) -> tuple[Offer, ...]:
    setups, faces, lowest = library.all(Setup), {}, 1
    for setup, highest in setup_table(setups):
        faces[setup.name], lowest = f" ({lowest}–{highest})" * (highest >= lowest), highest + 1
    return tuple(
        _offer(label=s.name + faces.get(s.name, ""), text=f"draft set setup to {spelled(s.name)}", hint=s.description)
        for s in setups
    )
