"""For the tests of the rulesets that go by initiative."""

from dataclasses import replace

from tests.rulesets.playout import maps_of
from vtt.engine.orders import AUTO, START, carry_out
from vtt.engine.referee import Referee
from vtt.engine.view import Audience
from vtt.files.opening import open_game


def in_map_order(game):
    """Starts the fight with the turns in map order, and forgets the dice that it took."""

    def arrange(referee):
        referee.begin()
        queue = tuple((creature.name, 0) for creature in referee.state.creatures)
        initiative = replace(referee.ledger.initiative, queue=queue, current=queue[0][0])
        referee.ledger = replace(referee.ledger, initiative=initiative)

    game.game.amend("start", arrange)
    return game


def offer(game, name, label, audience=Audience.PLAYERS):
    preview = game.outlook(audience).preview
    return preview.checked(next(offer for offer in preview.offers(name) if offer.label == label))


def shown_to_players(game):
    """All that their window is drawn from."""
    outlook = game.outlook()
    names = [token.name for token in outlook.view.tokens]
    offers = [outlook.preview.checked(offer) for name in names for offer in outlook.preview.offers(name)]
    return {
        "log": game.log(Audience.PLAYERS),
        "board": (outlook.view.board, outlook.view.tokens, outlook.view.loot, outlook.threatened),
        "turn": (outlook.turn, outlook.question),
        "offers": [replace(offer, gait=offer.gait and offer.gait.budget, area=None) for offer in offers],
        "sheets": [(outlook.rows(name), outlook.marks(name), outlook.panels(name)) for name in names],
    }


def winners(rules, runs):
    """Of the bundled scenario, with the built-in opponent on both sides. None if it is not over in 60 rounds."""
    game = open_game(maps_of(rules)[0], seed=1)
    for seed in range(runs):
        referee = Referee(game.rules, game.library, replace(game.state, seed=seed))
        carry_out(referee, START)
        while referee.state.fighting and referee.state.round < 60:
            carry_out(referee, AUTO)
        yield None if referee.state.fighting else "party" if referee.state.standing("party") else "foes"
