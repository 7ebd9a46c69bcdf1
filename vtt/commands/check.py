"""`vtt check`"""

import sys
from argparse import Namespace
from functools import partial

from vtt.files.campaign_maps import located
from vtt.files.checking import check
from vtt.files.errors import FileError, one_line


def main(options: Namespace) -> int:
    status = 0
    for name in options.files:
        try:
            print(one_line(f"{name}: a sound {check(located(name), partial(_warn, name))}"))
        except FileError as error:
            print(error, file=sys.stderr)
            status = 2
    return status


def _warn(name: str, sentence: str) -> None:
    print(one_line(f"{name}: warning: {sentence}"), file=sys.stderr)
