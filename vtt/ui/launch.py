"""From a file to a game on the screen."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from vtt.engine.ruleset import Rules
from vtt.files.catalogue import Reached, reached_in
from vtt.files.errors import FileError
from vtt.files.folders import SAVE_SUFFIX, saves_folder, unused
from vtt.files.maps.draft import Draft
from vtt.files.opening import SavedGame, any_draft, is_game, new_game, open_game, rescued, with_rules
from vtt.files.save.backups import copies_of, is_copy, keep_copy
from vtt.files.settings import Settings
from vtt.ui.app import App
from vtt.ui.dialogs.common import Busy, Message, Option, Picker, nothing
from vtt.ui.dialogs.file_chooser import PICTURES
from vtt.ui.monster_import import monsters_chooser, took_monsters
from vtt.ui.play.gm_screen import GmScreen
from vtt.ui.toolkit.hit_regions import Action


def game_for_window(source: Path, seed: int | None, save: Path | None) -> tuple[SavedGame, tuple[str, ...]]:
    """The game, with a save, and what an import left out. Raises FileError."""
    if not is_game(source):
        draft, left_out = any_draft(source, Settings.load().chosen_rules)
        return _started(draft, source, seed, save), left_out
    game = open_game(source, save=save)
    if is_copy(source) and not save:
        _give_a_save(game)
    else:
        keep_copy(game.save)
    return game, ()


def _started(draft: Draft, source: Path, seed: int | None = None, save: Path | None = None) -> SavedGame:
    game = new_game(draft, seed, source)
    if save:
        game.save.move_to(save)
    else:
        _give_a_save(game)
    return game


def _give_a_save(game: SavedGame, path: Path | None = None) -> None:
    path = path or unused(saves_folder(), game.state.name, SAVE_SUFFIX)
    try:
        game.save.move_to(path)
    except FileError as error:
        game.save.wait_for(path, error)


def play(app: App, game: SavedGame, left_out: tuple[str, ...] = ()) -> GmScreen:
    """Shows a game in the GM's window."""
    screen = GmScreen(app, game)
    path = game.save.path
    screen.open_file = partial(open_file, app)
    screen.sidebar.setup.restart = partial(_restart, app, game)
    screen.more_options += _preparing(app, screen)
    app.show(screen)
    screen.take_over_table()
    if game.state.source and len(game.history) == 1:
        app.settings.note_map(Path(game.state.source))
    if path:
        app.settings.note_game(path)
        if copies_of(path):
            offer = partial(screen.seat.show_secret, "The list names the maps.", partial(offer_copies, app, path))
            screen.more_options.append(Option("Earlier copies…", offer, "backup-restore"))
    if game.notices:
        reasons = partial(app.window.open, Message("Your library", "\n".join(game.notices)))
        game.notices.clear()
        screen.seat.show_secret("A file of your library is left out, and the reason may name a foe.", reasons)
    if left_out:
        app.window.open(Message("About this import", "\n".join(left_out)))
    return screen


def _preparing(app: App, screen: GmScreen) -> list[Option]:
    """What the menu has for getting a fight ready."""

    def import_monsters() -> None:
        screen.seat.browse(monsters_chooser(app.window))

    weigh = partial(app.editing.weigh_fight, app, screen.game)
    ask = partial(screen.seat.show_secret, "The answer shows the whole map, with every foe.", weigh)
    return [
        Option("Is this fight fair?", ask, "scale-balance", "vtt plays it many times, in the editor."),
        Option("Import monsters…", import_monsters, "import", "A file of 5e stat blocks, for the Freeform rules."),
    ]


def play_test(app: App, game: SavedGame) -> None:
    """Over the editor, and with no save."""
    screen = GmScreen(app, game, testing=True)
    screen.sidebar.setup.restart = partial(_restart, app, game, testing=True)
    app.push(screen)


def _restart(app: App, old: SavedGame, rules: Rules, *, testing: bool = False) -> None:
    """Gives a bare map other rules. The new game takes the place of the old one's save, in which nothing happened."""
    game, path = with_rules(old, rules), old.save.path
    if path:
        old.save.close()
        with suppress(OSError):  # Then the new game reports that it cannot be saved there.
            path.unlink()
        _give_a_save(game, path)
    if testing:
        app.back()
        play_test(app, game)
    else:
        play(app, game)


def open_file(app: App, path: Path) -> None:
    """A save or any map. Whatever goes wrong, the present screen stays."""
    if not is_copy(path):
        app.settings.last_folder = path.parent

    title = f"Opening {path.name}"

    def start(read: tuple[Draft, tuple[str, ...]]) -> None:
        play(app, app.wait_for(partial(_started, read[0], path), title), read[1])

    def check_grid(read: tuple[Draft, tuple[str, ...]]) -> None:
        edit = partial(app.editing.edit_file, app, path)
        choices = ("Play", partial(start, (read[0], ()))), ("Set the grid or add walls", edit), ("Cancel", nothing)
        app.window.open(Message(f"Play on {path.name}?", "\n".join(read[1]), choices))

    if not is_game(path) and took_monsters(app.window, path):
        return
    if not is_game(path):
        then = check_grid if path.suffix.lower() in PICTURES else start
        app.window.open(Busy(app.window, title, partial(any_draft, path, app.settings.chosen_rules), then))
        return
    try:
        play(app, *app.wait_for(partial(game_for_window, path, None, None), "Opening the game"))
    except FileError as error:
        if error.source != path:
            raise
        _offer_what_is_left(app, path, error.problems[0])


def _offer_what_is_left(app: App, path: Path, problem: str) -> None:
    def rescue(game: SavedGame) -> None:
        _give_a_save(game)
        play(app, game)

    words, choices = f"{path} {problem}.", list[tuple[str, Action]]()
    if game := rescued(path):
        place = f"{game.state.name}, {round_of(Reached(game.state.name, game.state.round)).lower()}"
        words += f"\nIt is whole as far as step {len(game.history) - 1} ({place}), and can go on as a new game."
        choices.append(("Go on from there", partial(rescue, game)))
    if copies_of(path):
        choices.append(("Earlier copies…", partial(offer_copies, app, path)))
    app.window.open(Message("That game cannot be opened", words, [*choices, ("Cancel" if choices else "OK", nothing)]))


def offer_copies(app: App, save: Path) -> None:
    def option(copy: Path) -> Option:
        reached = reached_in(copy)
        label = f"{reached.map}  ·  {round_of(reached)}" if reached else round_of(reached)
        hint = f"As opened on {last_written(copy)}. It goes on as a new game, and the save stays as it is."
        return Option(label, partial(open_file, app, copy), "backup-restore", hint)

    app.window.open(Picker(f"Earlier copies of {save.name}", [*map(option, copies_of(save))]))


def round_of(reached: Reached | None) -> str:
    if reached is None:
        return "Cannot be read"
    return f"Round {reached.round}" if reached.round else "Before the fight"


def last_written(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.lstat().st_mtime):%Y-%m-%d, %H:%M}"
