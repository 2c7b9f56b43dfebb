"""`carom render`: draw a level to a PNG, or its run to a GIF, with no display."""

import argparse
import io
from pathlib import Path

from game.cli.choosing import add_plan_arguments, chosen_plan
from game.cli.common import FAILED, add_level_argument, open_level, seconds, whole
from game.cli.streams import say, tell
from game.files import write_atomically
from game.level.model.keys import MAX_SECONDS

HELP = "draw a level as a PNG, or its run as an animated GIF"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level_argument(parser)
    parser.add_argument(
        "-o", "--output", type=_output, required=True, metavar="FILE", help="a .png or a .gif"
    )
    add_plan_arguments(parser, "make its stored moves; a PNG then shows the whole run")
    parser.add_argument(
        "--seconds",
        type=seconds(MAX_SECONDS),
        metavar="S",
        help="show this much of the run, whatever happens",
    )
    parser.add_argument(
        "--width", type=whole(160, 4096), metavar="PIXELS", help="1280 for a PNG and 800 for a GIF"
    )


def run(args: argparse.Namespace) -> int:
    path, level = open_level(args.level)
    plan = chosen_plan(args, path, level)

    from game.ui.drivers import GraphicsError
    from game.ui.gfx.offscreen import open_canvas

    try:
        canvas = open_canvas()
    except GraphicsError as error:
        tell(str(error))
        return FAILED

    from game.cli.terminal import load_kernels, progress_bar
    from game.ui.export import pictures
    from game.ui.theme import WIDTH

    subject = pictures.Subject(level, pictures.accent_of(path), plan or {}, args.seconds)
    is_film = args.output.suffix.lower() == ".gif"
    if runs := is_film or plan is not None or args.seconds is not None:
        load_kernels(level)
    if is_film:
        with progress_bar() as bar:
            task, width = bar.add_task("Drawing", total=1), args.width or pictures.FILM_WIDTH
            contents = pictures.film_of(canvas, subject, width, lambda done: bar.update(task, completed=done))
    else:
        picture = pictures.picture_of(
            canvas, subject, pictures.run_of(subject) if runs else None, args.width or WIDTH
        )
        picture.save(file := io.BytesIO(), "PNG")
        contents = file.getvalue()
    try:
        write_atomically(args.output, contents)
    except OSError as error:
        tell(f"{args.output}: cannot write it: {error.strerror or error}")
        return FAILED
    say(f"Wrote {args.output}")
    return 0


def _output(text: str) -> Path:
    if Path(text).suffix.lower() not in (".png", ".gif"):
        raise argparse.ArgumentTypeError(f"{text!r} must end in .png or .gif")
    return Path(text)
