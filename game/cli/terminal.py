"""Tables and progress bars, in which an author's text is never taken for markup."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from game.cli.streams import say_styled, tell
from game.level import Level
from game.level.strings import plain

Cell = str | tuple[str, str]  # a text, or a text and its style

_PIPED_WIDTH = 1000  # a file has no edge to wrap at
_ROOMY = 40  # characters: a folded column of this width need not take the room between the others


def say_table(headings: Sequence[str], rows: Iterable[Sequence[Cell]], *, wrapped: int = 0) -> None:
    """In a narrow terminal the columns close up, and then only the one with the index `wrapped` is folded."""
    pairs = (((cell, "") if isinstance(cell, str) else cell for cell in row) for row in rows)
    texts = [[Text(plain(text), style) for text, style in row] for row in pairs]
    widths = [max(map(len, heading.splitlines())) for heading in headings]
    for row in texts:
        widths[: len(row)] = (max(width, text.cell_len) for width, text in zip(widths, row, strict=False))
    console = Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    others = sum(widths) - widths[wrapped]
    padding = int(others + min(widths[wrapped], _ROOMY) + 2 * (len(widths) - 1) <= console.width)
    widths[wrapped] = min(widths[wrapped], max(8, console.width - others - (1 + padding) * (len(widths) - 1)))

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, padding, 0, 0))
    for heading, width in zip(headings, widths, strict=True):
        table.add_column(heading, overflow="fold", width=width)
    for row in texts:
        table.add_row(*row)
    with console.capture() as captured:
        console.print(table)
    say_styled(*(line.rstrip() for line in captured.get().splitlines()))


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


def load_kernels(level: Level | None = None) -> None:
    """Those of a level, or with none all of them. Says why it is taking so long, when it is."""
    from game.jit.decorators import KERNELS
    from game.simulation.warmup import is_warm, kernels_for, warm_up

    kernels = kernels_for(level) if level else KERNELS
    if not is_warm(kernels):
        tell("Compiling the physics. This happens only once.")
    warm_up(kernels)
