"""Moving spells into and between spellbooks."""

from dataclasses import replace

from vtt.engine.mechanics.piles import less
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.rulesets.skirmish import powers
from vtt.rulesets.skirmish.content import Gear
from vtt.rulesets.skirmish.ledger import Referee, require_out_of_combat
from vtt.rulesets.skirmish.pack import altered, without
from vtt.rulesets.skirmish.sheet import Sheet


def spellbooks(creature: Sheet) -> list[Gear]:
    return [gear for gear in (*creature.equipped, *creature.pack) if gear.kind == "spellbook"]


def scribe(referee: Referee, scribe: Sheet, words: Words) -> None:
    """A scroll goes into a spellbook for good, and from there only to another book."""
    require_out_of_combat(referee, scribe, "Spells are moved")
    books = spellbooks(scribe)
    what = f"a spellbook that {scribe.name} has"
    holdings = [*((s, None) for s in scribe.carried("scroll")), *((s, book) for book in books for s in book.spells)]
    name = words.named((spell for spell, _ in holdings), f"a scroll or spell that {scribe.name} carries").name
    origin = words.named(books, what) if words.maybe("from") else None
    words.expect("into", "to")
    title = words.named(books, what).name
    lacking = [book for book in books if book.name == title and all(spell.name != name for spell in book.spells)]
    sources = [
        (s, book) for s, book in holdings if s.name == name and (not origin or (book and book.name == origin.name))
    ]
    if not lacking or not sources:
        raise Refusal(f"{title} already holds {name}." if sources else f"{name} is not in that spellbook.")
    spell, source = sources[0]
    book = max(lacking, key=lambda book: book.slots - len(book.spells))
    if len(book.spells) >= book.slots:
        raise Refusal(f"{title} is full: it has {book.slots} slots.")
    for opened in filter(None, (book, source)):
        powers.require_readable(referee, scribe, opened)
    after = (
        altered(scribe, source, replace(source, spells=less(source.spells, spell)))
        if source
        else without(scribe, spell)
    )
    referee.update(altered(after, book, replace(book, spells=(*book.spells, replace(spell, count=1)))))
    referee.note(f"{scribe.name} writes {name} into {title}.", scribe)
