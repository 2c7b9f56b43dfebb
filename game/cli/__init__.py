"""The `carom` command: one module for each subcommand.

Each module has `HELP`, `add_arguments(parser)` and `run(args) -> int`, and makes its heavy imports in `run`.
"""

import argparse
import importlib
import sys
from collections.abc import Sequence
from importlib import metadata

from game.cli.common import FAILED, INTERRUPTED
from game.cli.streams import flush, prepare_streams, tell
from game.level import LevelError

COMMANDS = (
    "play",
    "edit",
    "new",
    "list",
    "run",
    "check",
    "solve",
    "render",
)
DEFAULT_COMMAND = "play"


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line. The status is 0 when done, 1 for a bad level or failure, and 2 for wrong usage."""
    prepare_streams()
    try:
        status = _dispatch(sys.argv[1:] if argv is None else argv)
        flush()
    except LevelError as error:
        tell(error)
        return FAILED
    except KeyboardInterrupt:
        tell("carom: interrupted")
        return INTERRUPTED
    except OSError as error:
        tell(f"{error.filename or 'carom'}: {error.strerror or error}")
        return FAILED
    return status


def _dispatch(argv: Sequence[str]) -> int:
    try:
        args = _parser().parse_args(argv or [DEFAULT_COMMAND])
    except SystemExit as stop:  # argparse has printed the help, or what was wrong
        return int(stop.code or 0)
    status: int = args.run_command(args)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="carom",
        description="A physics puzzle game about what happens when two things collide.",
        epilog="With no command, the game opens.",
    )
    parser.add_argument("--version", action="version", version=f"carom {_version()}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        module = importlib.import_module(f"game.cli.{name}")
        command = commands.add_parser(name, help=module.HELP, description=module.HELP)
        module.add_arguments(command)
        command.set_defaults(run_command=module.run)
    return parser


def _version() -> str:
    try:
        return metadata.version("carom")
    except metadata.PackageNotFoundError:
        return "(not installed)"
