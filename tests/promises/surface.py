"""What a program can rely on, read from the code as plain data.

`python -m tests.promises.surface` prints it. Run at a release, that makes the release's fixture.
"""

import argparse
import contextlib
import dataclasses
import enum
import importlib
import inspect
import io
import json

from game.cli import COMMANDS, main

PACKAGES = ("game.components", "game.systems", "game.testing", "game.level", "game.simulation")
JSON_COMMANDS = (
    "run box/mirror-image --solution --json",
    "run box/mirror-image --seconds 0.02 --trace",
    "run lab/pong --seconds 0.1 --json",
    "check box/mirror-image --json",
    "solve box/mirror-image --json",
)
_NOT_PROMISED = {"row", "table", "columns", "kinds", "needs"}  # how the store and the schedule see a class


def parameters(function):
    """Each as `[name, kind, default]`, where a required one's default is None."""
    return [
        [each.name, each.kind.name, None if each.default is each.empty else _shown(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def members(thing):
    """The parameters of whatever can be called on it, "" being itself; for any other attribute, None."""
    if inspect.isfunction(thing):
        return {"": parameters(thing)}
    if issubclass(thing, enum.Enum):
        return {f"{member.name}={member.value}": None for member in thing}
    own = [base for base in thing.__mro__ if base.__module__.startswith("game.")]
    names = {name for base in own for name in (*vars(base), *vars(base).get("__annotations__", ()))}
    found = {} if thing.__name__ == "Snapshot" else {"": parameters(thing)}  # a snapshot is opaque
    for name in sorted(name for name in names - _NOT_PROMISED if not name.startswith("_")):
        member = getattr(thing, name, None) if _is_method(thing, name) else None
        found[name] = parameters(member) if member else None
    return found


def python_names():
    modules = {package: importlib.import_module(package) for package in PACKAGES}
    return {
        f"{package}.{name}": members(getattr(module, name))
        for package, module in modules.items()
        for name in module.__all__
    }


def flags():
    """For each command, how many values each argument takes, and whether it is required."""
    found = {}
    for command in COMMANDS:
        parser = argparse.ArgumentParser()
        importlib.import_module(f"game.cli.{command}").add_arguments(parser)
        found[command] = {
            name: [action.nargs, action.required]
            for action in parser._actions
            for name in action.option_strings or ["positional"]
        }
    return found


def json_keys(command):
    """The path to each value that the command prints, with the value's type."""
    with contextlib.redirect_stdout(io.TextIOWrapper(printed := io.BytesIO(), write_through=True)):
        assert main(command.split()) == 0
        return sorted(_paths(json.loads(printed.getvalue().splitlines()[0])))


def _paths(value, path=""):
    if isinstance(value, dict):
        return {each for key, item in value.items() for each in _paths(item, f"{path}/{key}")}
    if isinstance(value, list):
        return {f"{path}: list"} | {each for item in value for each in _paths(item, f"{path}/*")}
    return {f"{path}: {type(value).__name__}"}


def _is_method(thing, name):
    return inspect.isfunction(inspect.getattr_static(thing, name, None)) or isinstance(
        inspect.getattr_static(thing, name, None), classmethod
    )


def _shown(default):
    return "made afresh" if default is dataclasses._HAS_DEFAULT_FACTORY else repr(default)


if __name__ == "__main__":
    surface = {
        "python": python_names(),
        "flags": flags(),
        "json": {command: json_keys(command) for command in JSON_COMMANDS},
    }
    sections = (
        f" {json.dumps(section)}: {{\n"
        + ",\n".join(f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in entries.items())
        + "\n }"
        for section, entries in surface.items()
    )
    print("{\n" + ",\n".join(sections) + "\n}")
