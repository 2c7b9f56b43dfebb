"""Running a command with no console, as after a double click: what goes wrong is shown in a dialog."""

import contextlib
import io
import traceback
from collections.abc import Sequence

from game import cli, desktop

_MOST_LINES = 24  # a dialog does not scroll


def main(argv: Sequence[str]) -> int:
    with contextlib.redirect_stderr(io.StringIO()) as said:
        try:
            status = cli.main(argv)
        except Exception:
            traceback.print_exc(limit=-4)
            status = 1
    if status and (lines := said.getvalue().splitlines()):
        desktop.show_error("\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)))
    return status
