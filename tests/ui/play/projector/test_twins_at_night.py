"""Twins on a dark map: a light or a shadow gives nothing away."""

from tests.ui.play.projector.test_twins import cast, film


def test_no_unseen_light_prop_or_ground_changes_a_frame_of_a_night():
    foe = cast("skirmish")[1]
    night = {"dark": True, "light": [{"at": [2, 4], "radius": 2}]}
    behind_the_door = {
        "light": [*night["light"], {"at": [7, 2], "radius": 9, "color": "#ff0000"}, {"at": [9, 1], "on": False}],
        "ground": "\n       gggg\n       nnnH",
        "prop": [{"kind": "tree", "at": [7, 1]}, {"kind": "rug", "at": [7, 3], "size": [2, 1]}],
        "creature": [
            {**foe, "name": "Lurker", "at": [10, 1], "light": 8},
            {**foe, "name": "Ghost", "at": [1, 4], "light": 8, "hidden": True},
        ],
    }
    backstage = ["light 9,1", "move Lurker to 8,2", "douse 7,2"]
    torch = ["set A light to 3"]
    plain = film("skirmish", night, torch)
    assert film("skirmish", night | behind_the_door, torch + backstage) == plain
    assert film("skirmish", night | {"light": [{"at": [2, 4], "radius": 2, "color": "#ff0000"}]}, torch)[0] != plain[0]
