"""Tables and progress bars, in which an author's text is never taken for markup."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from game.cli.common import tell
from game.level.text import plain

Cell = str | tuple[str, str]  # a text, or a text and its style

_PIPED_WIDTH = 1000  # a file has no edge to wrap at


def say_table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        cells = ((cell, "") if isinstance(cell, str) else cell for cell in row)
        table.add_row(*(Text(plain(text), style) for text, style in cells))
    console = Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def progress_bar() -> Progress:
    """On standard error, if that is a terminal. It is gone when the work is."""
    return Progress(
        BarColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    )


def load_kernels() -> None:
    """Says why it is taking so long, when it is."""
    from game.simulation.warmup import is_warm, warm_up

    if not is_warm():
        tell("Compiling the physics. This happens only once.")
    warm_up()
