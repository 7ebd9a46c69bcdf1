"""Every order, from the mouse, from text or from the built-in opponent, is carried out here."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from vtt.board.terrain import Terrain
from vtt.engine.mechanics.piles import MOST_ITEMS
from vtt.engine.model.state import SIDES, Creature, GameState, played_by
from vtt.engine.orders import gm
from vtt.engine.orders.conditions import holds
from vtt.engine.orders.follow_leader import LEAD, lead
from vtt.engine.orders.gm.arguments import on_another_map
from vtt.engine.orders.joining import JOINTS, halves
from vtt.engine.orders.lighting import VERBS, tend_light
from vtt.engine.orders.looting import LOOT, loot
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.orders.stairs import TAKE, maybe_stairs, take_stairs
from vtt.engine.orders.targets import NobodyFits, know_enemies
from vtt.engine.orders.words import GM, Order, Words, key_of
from vtt.engine.referees.dry import DryReferee, Undecided
from vtt.engine.referees.referee import GameReferee
from vtt.engine.ruleset import Rules
from vtt.engine.secrecy.aliases import aliases_of, real_names
from vtt.engine.secrecy.knowledge import knowledge, threats

START, END, AUTO = Order(None, "start"), Order(None, "end"), Order(None, "auto")
TABLE_VERBS = ("start", "end", "auto", "roll", "dice", "odds", "answer", "undo", "redo")
_ORDERS_A_TURN = 40
_ENGINE_WORDS = {word for phrase in ("if", TAKE, LOOT, LEAD, *VERBS, *JOINTS) for word in key_of(phrase)} - {"the", ","}
"""An order with none of these is the ruleset's alone."""
_MOST_CONDITIONS = 20


def read_order(rules: Rules, state: GameState, line: str) -> Order:
    """Splits `Ann: attack Orc` into who and what."""
    words = Words(line)
    if words.maybe(*TABLE_VERBS) and not words.ahead:  # Most orders of a horde's round, and they name nobody.
        return Order(None, line.strip())
    words.position = 0
    actors = {f"{name}:": name for name in (*(creature.name for creature in state.creatures), GM)}
    others = {**real_names(state, for_party=False), **rules.addressees(state)}
    aliases = {f"{alias}:": name for alias, name in others.items()}
    if actor := words.maybe_among(actors) or words.maybe_among(aliases) or _quoted_actor(words, actors | aliases):
        return Order(actor, words.rest("something to do"))
    if absent := words.maybe_among({f"{name}:": name for name in state.away}):
        raise on_another_map(absent)
    if line.lstrip().startswith(">"):
        return read_order(rules, state, re.sub(r"^[\s>]+", "", line))
    if ":" in line and not Words(line).maybe(*TABLE_VERBS, *rules.commands):
        raise Words(line.partition(":")[0]).unknown(actors.values(), "a creature in this game")
    if not Words(line).maybe(*TABLE_VERBS, *rules.commands) and (who := words.maybe_named(state.creatures)):
        raise Refusal(f"A colon goes after the name: “{who.name}: {words.ahead[:60]}”.")
    return Order(None, line.strip())


def _quoted_actor(words: Words, actors: dict[str, str]) -> str | None:
    """`"Ann":`, where the colon stands outside the quotes."""
    actor = words.maybe_among({name.removesuffix(":"): actor for name, actor in actors.items()})
    if actor and words.maybe(":"):
        return actor
    words.position = 0
    return None


def carry_out(referee: GameReferee, order: Order, *, settling: bool = True) -> None:
    """Raises Refusal, after which the referee is of no more use."""
    before = referee.state
    words = Words(order.text)
    is_hero = order.actor is not None and order.actor in before and before[order.actor].side == "party"
    words.aliases = real_names(before, for_party=is_hero)
    if order.actor is None:
        _table_order(referee, words)
    elif order.actor == GM and words.maybe("overrule"):
        _overrule(referee, words)
    elif order.actor == GM:
        gm.command(referee, words)
    elif (actor := order.actor if is_hero else words.aliases.get(order.actor, order.actor)) in referee.state:
        _creature_order(referee, referee[actor], words)
    elif order.actor in before.away:
        raise on_another_map(order.actor)
    else:
        raise Refusal(f"{order.actor} is not a creature in this game.")
    words.done()
    if len(referee.state.items) > max(len(before.items), MOST_ITEMS):
        raise Refusal(f"A map holds at most {MOST_ITEMS:,} items, so nothing more can be dropped.")
    if settling:
        settle(referee)
        announce_outcome(referee, before)


def settle(referee: GameReferee) -> None:
    """Brings the state up to date after a change: the sides in play, the ruleset's ledger, and the fog."""
    state = referee.state
    fielded = tuple(s for s in SIDES if s in state.fielded or state.of_side(s))
    if fielded != state.fielded:
        referee.state = replace(state, fielded=fielded)
    referee.rules.settle(referee)
    referee.look()


def announce_outcome(referee: GameReferee, before: GameState) -> None:
    """Announces the end of a fight, by what the players know: a foe that they have not met changes nothing.

    So it never claims a victory, which would either be false or tell that no foe is left to find.
    """
    rules, state = referee.rules, referee.state
    if before.identity != state.identity:
        return
    lying = state.by_roster(_not_standing)
    fallen = [before[name] for name in lying if name in before and before[name].standing]
    if any(creature.side == "party" for creature in fallen) and not state.standing("party"):
        others_stand = any(scene.standing("party") for scene in state.elsewhere)
        referee.announce("Nobody here still stands" if others_stand else "Defeat", "bad")
    elif any(foe.name in state.met and not foe.hidden for foe in fallen) and not threats(rules, state):
        referee.announce("All quiet")


def _not_standing(state: GameState) -> list[str]:
    return [creature.name for creature in state.creatures if not creature.standing]


def _table_order(referee: GameReferee, words: Words) -> None:
    rules = referee.rules
    verb = words.one_of((*TABLE_VERBS, *rules.commands), "an order")
    if verb in rules.commands or verb == "roll":
        words.position = 0
        gm.command(referee, words)
        return
    if verb not in ("start", "end", "auto"):
        raise Refusal(f"“{verb}” cannot be part of another order.")
    words.maybe("turn")
    words.done()
    if verb == "start" and referee.state.fighting:
        raise Refusal("The fight has already started.")
    if verb == "start" or not referee.state.round:
        referee.begin()
    if verb == "auto":
        _play_all(referee, rules.turn(referee.state).names)
    if verb != "start":
        turn = rules.turn(referee.state)
        side = turn.side
        if side and referee.board.harmful:
            referee.end_in_hazards(turn.names)
        referee.automatic = side if verb == "auto" else None
        rules.end(referee)
        referee.automatic = None


def _play_all(referee: GameReferee, names: Collection[str]) -> None:
    before = referee.state
    for name in names:
        if name in referee.state and not referee[name].manual:
            play_for(referee, name)
    _own_up(referee, before, names)


def _own_up(referee: GameReferee, before: GameState, names: Collection[str]) -> None:
    """Says so if playing for heroes has changed nothing. Of idle foes, the players are not to hear."""
    if referee.state is before and referee.rules.turn(before).side == "party":
        idle = [hero for hero in before.standing("party") if hero.name in names and not (hero.hidden or hero.manual)]
        if idle:
            referee.note(f"vtt finds nothing for {listed((hero.name for hero in idle), 'or')} to do.", *idle)


def play_for(referee: GameReferee, name: str) -> None:
    """The built-in opponent plays one creature's turn, and does not end it. It leaves the hidden alone."""
    rules = referee.rules
    for _ in range(_ORDERS_A_TURN):
        if name not in rules.turn(referee.state).names or referee[name].hidden:
            break
        known = knowledge(rules, referee.state, referee[name].side)
        if (text := rules.choose(known, known[name])) is None:
            break
        before = referee.state
        referee.automatic = played_by(referee[name])
        try:
            _perform(referee, referee[name], Words(text), judged=True)
        except Refusal:
            # A plan that was sound by what its side knows can still fail. Rules refuse before they roll or tell.
            referee.state = before
            break
        finally:
            referee.automatic = None
        settle(referee)


def _overrule(referee: GameReferee, words: Words) -> None:
    order = read_order(referee.rules, referee.state, words.rest("a creature's order"))
    if order.actor is None or order.actor == GM:
        raise Refusal("Overrule a creature's order, as in “GM: overrule Ann: move E12”.")
    referee.note(f"The GM overrules the rules for {order.actor}.", referee[order.actor])
    referee.overruled = True
    _creature_order(referee, referee[order.actor], words.clause(order.text))
    referee.overruled = False


def _creature_order(referee: GameReferee, creature: Creature, words: Words) -> None:
    words.maybe(">")
    if words.maybe("auto"):
        words.done()
        if not referee.state.round:
            referee.begin()
        name = referee.on_turn(creature).name
        if referee.rules.lenient and name not in referee.rules.turn(referee.state).names:
            raise Refusal(f"vtt plays {name} only on its turn.")
        before = referee.state
        play_for(referee, name)
        _own_up(referee, before, [name])
    elif not words.mentions(*_ENGINE_WORDS):  # Odds read an order again for each way that the dice can fall.
        _perform(referee, creature, words, judged=referee.overruled)
    elif words.maybe("if"):
        _conditional(referee, creature, words)
    elif maybe_stairs(referee, creature, words):
        take_stairs(referee, creature, words)
    elif referee.rules.has_loot and _maybe_engine_verb(referee.rules, words, LOOT):
        try:
            loot(referee, creature, words)
        except Refusal as refusal:
            raise _under_aliases(refusal, referee, creature) from None
    elif _maybe_engine_verb(referee.rules, words, LEAD):
        lead(referee, creature, words, lambda who, text: _perform(referee, who, Words(text), judged=referee.overruled))
    elif not words.clause(words.ahead).maybe(*referee.rules.verbs) and (lit := words.maybe_among(VERBS)) is not None:
        tend_light(referee, creature, words, lit=lit)
        words.done()
    elif both := _joined(referee, creature, words):
        _perform_both(referee, creature, *both)
    else:
        _perform(referee, creature, words, judged=referee.overruled)


def _maybe_engine_verb(rules: Rules, words: Words, verb: str) -> bool:
    """Reads past one of the engine's verbs, unless the ruleset has its own that begins so."""
    return not any(own.partition(" ")[0] == verb for own in rules.verbs) and words.maybe(verb)


def _joined(referee: GameReferee, creature: Creature, words: Words) -> tuple[Words, Words] | None:
    start = words.position
    both = halves(referee, creature, _read_verb(referee.rules, words), words)
    words.position = start
    if both is None:
        return None
    words.rest("an order")
    return words.clause(both[0]), words.clause(both[1])


def _perform_both(referee: GameReferee, creature: Creature, first: Words, second: Words) -> None:
    """The first half stands if the second then fails in a way that its side could not foresee.

    To take it back would let the party look into the fog, or roll a die, for nothing.
    """
    creature = referee.on_turn(creature)
    _foresee(referee, creature, first.clause(first.ahead), second.clause(second.ahead))
    _perform(referee, creature, first, judged=referee.overruled)
    settle(referee)
    halfway = referee.state
    try:
        _perform(referee, referee[creature.name], second, judged=referee.overruled)
    except Refusal as refusal:
        referee.state = halfway
        referee.note(f"{creature.name} does no more. {refusal}", creature, secret=creature.side != "party")


def _foresee(referee: GameReferee, creature: Creature, first: Words, second: Words) -> None:
    """Refuses a pair of orders that the creature's side can tell will fail."""
    known = referee.state if creature.hidden else referee.knowledge(creature.side)
    trial = DryReferee(referee.rules, referee.library, known)
    trial.overruled = referee.overruled
    try:
        with suppress(Undecided):
            _perform(trial, trial[creature.name], first, judged=True)
            if known.board[trial[creature.name].at] != Terrain.UNKNOWN:
                with suppress(NobodyFits):
                    _perform(trial, trial[creature.name], second, judged=True)
    except Refusal as refusal:
        raise _under_aliases(refusal, referee, creature) from None


def _conditional(referee: GameReferee, creature: Creature, words: Words) -> None:
    is_so = holds(referee, creature, words)
    words.expect("then", ", then", ",")
    then = words.until("else", "otherwise", ". if", "; if").rstrip(" ,;")
    # A second sentence that begins with “If” is the first one's “else”.
    otherwise = words.rest("an order") if words.maybe("else", "otherwise ,", "otherwise", ".", ";") else ""
    for branch in filter(None, (then, otherwise)):
        # A slip in the branch that is not taken should come to light too.
        if not Words(branch).maybe("if", *VERBS, TAKE, LOOT, LEAD):
            _read_verb(referee.rules, Words(branch))
    if not then or (key_of(then) + key_of(otherwise)).count("if") > _MOST_CONDITIONS:
        raise Refusal(f"A conditional order has an order after “then”, and at most {_MOST_CONDITIONS} conditions.")
    if chosen := then if is_so else otherwise:
        _creature_order(referee, creature, words.clause(chosen))
    else:
        referee.note(f"{referee.on_turn(creature).name} waits.", creature)


def _read_verb(rules: Rules, words: Words) -> str:
    return words.one_of(rules.verbs, f"an order in {rules.title}")


def _perform(referee: GameReferee, creature: Creature, words: Words, *, judged: bool) -> None:
    rules = referee.rules
    verb = _read_verb(rules, words)
    if verb not in rules.any_time:
        creature = referee.on_turn(creature)
    try:
        if not judged and creature.side == "party" and referee.state.secrets and not creature.hidden:
            # The party's orders are tried on its knowledge first, so that no refusal can give a secret away.
            trial, start = DryReferee(rules, referee.library, referee.knowledge("party")), words.position
            with suppress(Undecided):
                _run(trial, trial[creature.name], verb, words)
            words.position = start
        _run(referee, creature, verb, words)
    except Refusal as refusal:
        raise _under_aliases(refusal, referee, creature) from None


def _under_aliases(refusal: Refusal, referee: GameReferee, creature: Creature) -> Refusal:
    """A hero's refusal in the names that the players know."""
    state = referee.state
    if creature.side != "party" or not state.secrets:
        return refusal
    return type(refusal)(aliases_of(state, referee.library, referee.rules.aliases(state)).text(str(refusal)))


def _run(referee: GameReferee, creature: Creature, verb: str, words: Words) -> None:
    know_enemies(words, referee, creature)
    with referee.acting(creature.name, words):
        referee.perform(creature, verb, words)
        words.done()
