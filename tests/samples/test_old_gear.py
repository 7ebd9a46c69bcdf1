import shutil

from tests.samples.make import HERE
from vtt import open_game


def test_a_potion_from_the_first_release_stacks_with_one_from_todays_library(tmp_path):
    with open_game(shutil.copytree(HERE / "format-1" / "skirmish", tmp_path / "copy") / "game.vtt") as game:
        game.play("answer 3 4")
        hero, old = next((c, gear) for c in game.state.creatures for gear in c.pack if gear.name == "Healing Potion")
        game.play(f"GM: give {hero.name} Healing Potion")
        potions = [(gear.count, gear.shown_as) for gear in game.state[hero.name].pack if gear.name == old.name]
    assert (old.shown_as, potions) == (None, [(old.count + 1, "healing")])
