from tests.editor.drawing import with_creature
from vtt.render.glyphs.icons import exists
from vtt.ui.dialogs.token_appearance import ICONS


def test_every_emblem_on_offer_is_an_icon():
    assert [emblem for emblem in ICONS.split() if not exists(emblem)] == []


def test_the_editor_offers_the_colours_and_emblems_of_the_play_window(app, tmp_path):
    ed = with_creature(app, tmp_path, "skirmish", 'side = "party"')
    for label in ("Token", "#dc2626", "emblem", "Dwarf", "Hammer", "Done"):
        ed.click(label)
    assert (ed.draft.creatures[0]["color"], ed.draft.creatures[0]["emblem"]) == ("#dc2626", "dwarf+hammer")


def test_the_last_buttons_stand_in_line_with_done(app, tmp_path):
    ed = with_creature(app, tmp_path, "skirmish", 'side = "party"')
    ed.click("Token")
    ed.click("emblem")
    assert len({spot.rect.y for spot in ed.window.spots if spot.label in ("Its initials", "Done")}) == 1
