"""The log as the TV tells it."""

from tests.table import table
from vtt.engine.model.events import Announced, Fell, Hurt, Noted, Rolled, Struck, Term, Walked
from vtt.session.recap import recap

BLOW = Struck(who="Ann", origin=(0, 0), target="Orc", at=(1, 0), weapon="Axe")
ROLL = Rolled(who="Ann", why="to attack", dice=((6, 4),), terms=(Term(4), Term(3, "ATK")))
WALK = Walked(who="Ann", path=((3, 3), (4, 3)))


def hurt(who, amount):
    return Hurt(who=who, at=(1, 0), amount=amount, health=0.5, terms=(Term(7), Term(-2, "armor")))


def told(*steps, unplayed=0):
    return [line.text for line in recap(reversed(steps), unplayed)]


def test_a_walk_a_roll_and_a_kill_are_one_line():
    game = table("skirmish", "A..G", A={"equipped": [{"name": "Blade", "kind": "melee"}]}, G={"hp": 2, "worth": 3})
    game.play("A: move E2", "dice 3", "A: attack G")
    steps = [[each.players for each in step if each.players] for step in game.game.history.backwards()]
    assert [line.text for line in recap(steps)] == ["G wakes.", "A hits G with Blade for 3. G is dead."]
    assert recap(steps)[-1].brief == "A hits G for 3: dead."


def test_a_blow_that_waits_for_an_answer_keeps_its_line_but_later_damage_does_not_join_it():
    assert told([BLOW], [ROLL, hurt("Orc", 5)], [hurt("Orc", 2)]) == ["Ann hits Orc with Axe for 5.", "Orc takes 2."]


def test_the_outcome_is_not_told_before_it_is_played():
    assert told([BLOW, ROLL, hurt("Orc", 5)], unplayed=1) == ["Ann attacks Orc with Axe."]


def test_hidden_damage_has_no_number_and_a_miss_is_a_miss():
    miss = Noted(text="Orc dodges.", at=(1, 0), flash="Miss", missed=True)
    assert told([BLOW, hurt("Orc", None)], [BLOW, miss]) == ["Ann hits Orc with Axe.", "Ann misses Orc with Axe."]


def test_an_area_is_one_line():
    fire = Struck(who="Ann", origin=(0, 0), target=None, at=(5, 5), verb="targets", weapon="Fire")
    assert told([fire, hurt("Orc", 5), hurt("Rat", 3)]) == ["Ann uses Fire. Orc takes 5. Rat takes 3."]


def test_no_square_is_named_but_the_gms_words_stay():
    door, words = Noted(text="Ann opens the door at 10,6."), Announced(text="Meet me at 10,6.", lasting=True)
    assert told([door], [words]) == ["Ann opens the door.", "Meet me at 10,6."]
    assert told([WALK], [door], [WALK]) == ["Ann opens the door.", "Ann moves."]


def test_a_miss_is_told_in_few_words_whatever_follows_it():
    miss = Noted(text="The attack misses Orc.", at=(1, 0), flash="Miss", missed=True)
    reload = Noted(text="Bob reloads.", at=(3, 0), flash="Reload")
    assert told([BLOW, miss, reload]) == ["Ann misses Orc with Axe.", "Bob reloads."]


def test_an_area_that_kills_and_earns_a_level_is_still_one_line_with_its_victims_first():
    flask = {"name": "Flask", "kind": "potion", "damage": "5", "range": 6, "radius": 1}
    game = table("skirmish", "AB..GH", A={"pack": [flask]}, B={"level": 9}, G={"hp": 2, "worth": 24}, H={"hp": 9})
    game.play("A: use Flask on G")
    steps = [[each.players for each in step if each.players] for step in game.game.history.backwards()]
    assert recap(steps)[-1].brief == "A hits G with Flask for 5: dead. H takes 5. A reaches level 2!"


def test_in_brief_each_victim_of_an_area_has_one_sentence():
    fire = Struck(who="Ann", origin=(0, 0), target=None, at=(5, 5), verb="targets", weapon="Fire")
    [line] = recap([[fire, hurt("Orc", 5), hurt("Rat", 3), Fell(who="Rat", at=(1, 0), state="dead")]])
    assert line.brief == "Ann uses Fire. Orc takes 5. Rat takes 3: dead."


def test_a_new_phase_begins_a_new_line():
    casting = Noted(text="Ann works on Fire.", at=(0, 0), flash="1/2")
    lines = told([BLOW, hurt("Orc", 5), Announced(text="Spells"), casting])
    assert lines == ["Ann hits Orc with Axe for 5.", "Ann works on Fire."]


def test_all_who_notice_the_same_foe_share_a_line():
    notes = [Noted(text=text) for text in ("Ann sees Orc.", "Bob sees Orc.", "Bob hears Rat.")]
    assert told(notes) == ["Ann and Bob see Orc.", "Bob hears Rat."]


def test_a_storys_title_does_not_run_into_its_text():
    story = Announced(text="What was won\nAnn: 5 XP.", lasting=True)
    assert told([story]) == ["What was won. Ann: 5 XP."]
