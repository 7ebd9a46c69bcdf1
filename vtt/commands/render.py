"""`vtt render`"""

from argparse import Namespace
from io import BytesIO

import pygame

from vtt.commands.notices import print_notices
from vtt.engine.model.view import Audience
from vtt.engine.secrecy.outlook import Outlook
from vtt.files.campaign_maps import located
from vtt.files.errors import FileError
from vtt.files.maps.source_files import require_not_input
from vtt.files.opening import open_game
from vtt.files.writing import write_atomically
from vtt.render.still import still


def main(options: Namespace) -> int:
    if options.output.suffix.lower() != ".png":
        raise FileError(options.output, "the picture's name must end in .png")
    with open_game(options.source, seed=0) as game:
        print_notices(game)
        require_not_input(options.output, [located(options.source), *game.map_files])
        outlook = Outlook(game.rules, game.library, game.history.head, Audience(options.view))
        try:
            surface = still(outlook.view, game.save.pictures, options.square)
        except ValueError as error:
            raise FileError("--square", str(error)) from None
    png = BytesIO()
    pygame.image.save(surface, png, "board.png")
    write_atomically(options.output, png.getvalue())
    return 0
