"""`vtt check`"""

import sys
from argparse import Namespace

from vtt.files.checking import check
from vtt.files.errors import FileError, one_line
from vtt.files.opening import located


def main(options: Namespace) -> int:
    status = 0
    for name in options.files:
        try:
            print(one_line(f"{name}: a sound {check(located(name))}"))
        except FileError as error:
            print(error, file=sys.stderr)
            status = 2
    return status
