"""Write the reference in docs/levels.md, and docs/level.schema.json, from the definitions of the keys.

Run it after changing a key or a limit: uv run python scripts/level_reference.py
"""

import inspect
import json
import textwrap
from pathlib import Path
from typing import Any

from game.level import limits
from game.level.model.goals import Goal
from game.level.model.joints import Link
from game.level.model.keys import MAX_BODIES, MAX_ZONES, FieldSpec, Form, Key
from game.level.model.level import MAX_RULE_NAMES
from game.level.model.looks import DRAWINGS, SKINS, THEMES
from game.level.model.moves.base import solution_keys
from game.level.model.parts import Body, Part, Thing
from game.level.model.registry import TABLES, Table, tables_of
from game.level.model.repeating import Repeating
from game.level.schema.tables import DEFAULTS, EACH, OTHER_SPELLINGS, SOLUTION
from game.level.schema.values import bounds_of
from game.level.strings import listed
from game.level.toml.writing import toml_value
from game.level.validate.supplies import POSE_KEYS

ROOT = Path(__file__).resolve().parent.parent
MARKER = "<!-- From here on, this page is written by scripts/level_reference.py. -->"
SOLUTION_HELP = (
    "The stored answer: one entry for each move's `body`, such as `cue = { angle = 48, speed = 8 }`."
)
MACHINE_HELP = (
    "A commission may store several machines, each under `[[solution]]`. One has a list for each part of the "
    "bin that it uses, such as `ramp = [{ from = [1, 7], to = [4, 6] }]`. A size or angle that is left out "
    "is as the bin has it."
)
DEFAULTS_HELP = "Keys for every table of a kind that does not give its own, such as `[defaults.ball]`."
EACH_HELP = "Makes this table stand for several, one for each item. They share its other keys."
# The keys that a class gives to several tables are listed once, under a heading.
HEADINGS: dict[type, str] = {
    Thing: "Every part, zone and joint",
    Repeating: "Rows, grids and rings",
    Part: "Every part",
    Body: "Every body",
    Link: "Rods, ropes and springs",
    Goal: "Goals and stars",
}
# Long lists of names are given once, under a heading.
NAMES = {THEMES: "Themes", SKINS: "Skins", DRAWINGS: "Drawings"}


def files() -> dict[Path, str]:
    """What each generated file should hold."""
    page = ROOT / "docs" / "levels.md"
    tutorial = page.read_text("utf-8").partition(MARKER)[0]
    return {
        page: f"{tutorial}{MARKER}\n\n{reference()}\n",
        ROOT / "docs" / "level.schema.json": json.dumps(schema(), indent=1, ensure_ascii=False) + "\n",
    }


def reference() -> str:
    sections = ["## Reference", "### The top of the file", key_table(TABLES[""].fields.values())]
    listed_under: dict[tuple[str, str], str] = {}
    groups = [(heading, tables_of(kind)) for kind, heading in HEADINGS.items()]
    for table in (table for table in TABLES.values() if table.name):
        for heading, names in groups:
            if table.name == names[0]:
                shared = [field for field in table.fields.values() if is_shared(field, names, listed_under)]
                listed_under.update({(name, field.name): heading for name in names for field in shared})
                headers = listed(f"`{TABLES[name].header}`" for name in names)
                sections += [f"### {heading}", f"These keys belong to {headers}.", key_table(shared)]
        own = [field for field in table.fields.values() if (table.name, field.name) not in listed_under]
        links = [
            f"[{name.lower()}](#{name.lower().replace(',', '').replace(' ', '-')})"
            for name, names in groups
            if table.name in names
        ]
        sections += [f"### `{table.header}`", summary(table)]
        sections += [f"It takes the keys of {listed(links)}{', and these:' if own else '.'}"] if links else []
        sections += [key_table(own)] if own else []
    entries = [FieldSpec(name, name, key, None) for name, key in solution_keys().items()]
    sections += [f"### `[{SOLUTION}]`", SOLUTION_HELP, key_table(entries), MACHINE_HELP]
    sections += [key_table(FieldSpec(name, name, key, None) for name, key in POSE_KEYS.items())]
    for names, heading in NAMES.items():
        sections += [f"### {heading}", name_list(names)]
    return "\n\n".join([*sections, "## Limits", limit_table()])


def name_list(names: tuple[str, ...]) -> str:
    return textwrap.fill(", ".join(f"`{name}`" for name in names), 120, break_on_hyphens=False)


def is_shared(field: FieldSpec, names: list[str], listed_under: dict[tuple[str, str], str]) -> bool:
    """Whether all these tables define it alike, and no earlier heading has it."""
    alike = all(TABLES[name].fields.get(field.name) == field for name in names)
    return alike and (names[0], field.name) not in listed_under


def summary(table: Table) -> str:
    return inspect.cleandoc(table.model.__doc__ or "") if table.name else "A level of Carom."


def key_table(fields: Any) -> str:
    rows = ["| Key | Value | Default | Meaning |", "|---|---|---|---|"]
    for field in fields:
        default = (
            "required" if field.required else f"`{toml_value(field.default)}`" if has_default(field) else ""
        )
        rows.append(f"| `{field.name}` | {value_in_words(field.key)} | {default} | {field.key.help} |")
    return "\n".join(rows)


def has_default(field: FieldSpec) -> bool:
    return not field.required and field.default not in (None, "", ())


def value_in_words(key: Key) -> str:
    form = f"`{key.form.value}`" if key.form.value.startswith("[") else key.form.value
    if heading := NAMES.get(key.choices):
        return f"one of the [{heading.lower()}](#{heading.lower()})"
    if key.choices:
        return f"{form}: {', '.join(f'`{choice}`' for choice in key.choices)}"
    return ", ".join(filter(None, [form, f"{bounds_of(key)} {key.unit}".strip() if key.most else key.unit]))


def limit_table() -> str:
    rows = {
        "File size": f"{limits.MAX_BYTES // 2**20} MB",
        "Lines in a file": limits.MAX_LINES,
        "Values in a file": limits.MAX_VALUES,
        "Nesting of brackets or dotted keys": limits.MAX_NESTING,
        "Parts, after rows and grids expand": MAX_BODIES,
        "Points of a polygon": limits.MAX_CORNERS,
        "Points of a line": limits.MAX_LINE_POINTS,
        "Points of all polygons, lines and arcs (one for each 2°), rows expanded": limits.MAX_POINTS,
        "Zones, after rows and grids expand": MAX_ZONES,
        "Times that all parts and decor, laid flat, would cover the table": limits.MAX_COVER,
        "Joints": limits.MAX_JOINTS,
        "Bodies that attract": limits.MAX_ATTRACTING,
        **{f"`{table.header}` tables": table.most for table in TABLES.values() if table.most},
        "Moves": limits.MAX_MOVES,
        "Parts of one machine": limits.MAX_BUILT,
        "Stored machines": limits.MAX_MACHINES,
        "Letters in a code": limits.MAX_CODE,
        "Notches for one value of a move": limits.MAX_NOTCHES,
        "Different ids and tags used by goals, stars, switches, paddles and the match": MAX_RULE_NAMES,
        "Items in a list (tags, hints, values to tune, points of a route)": limits.MAX_LIST,
        "Characters in a name": limits.MAX_NAME,
        "Characters in a text": limits.MAX_TEXT,
        "Size of a pack's zip, and of its levels unpacked": f"{limits.MAX_ZIP_BYTES // 2**20} MB",
        "Files in a pack's zip": limits.MAX_ZIP_FILES,
        "Problems reported at once": limits.MAX_PROBLEMS,
    }
    lines = [f"| {what} | {most if isinstance(most, str) else f'{most:,}'} |" for what, most in rows.items()]
    return "\n".join(
        ["The range of each value stands with its key above.", "", "| What | At most |", "|---|---|", *lines]
    )


def schema() -> dict[str, Any]:
    top = table_schema(TABLES[""])
    for name, table in TABLES.items():
        if name:
            many = {"type": "array", "description": summary(table), "items": table_schema(table)}
            many |= {"maxItems": table.most} if table.most else {}
            top["properties"][name] = many if table.many else table_schema(table)
    entry = closed_object({name: key_schema(key) for name, key in solution_keys().items()})
    pose = closed_object({name: key_schema(key) for name, key in POSE_KEYS.items()})
    copies = {"type": "array", "description": MACHINE_HELP, "items": pose}
    plan = {"type": "object", "additionalProperties": {"anyOf": [entry, pose, copies]}}
    plans = {"type": "array", "items": plan, "maxItems": limits.MAX_MACHINES}
    top["properties"][SOLUTION] = {"description": SOLUTION_HELP, "anyOf": [plan, plans]}
    top["definitions"] = {heading.lower(): {"enum": ["", *names]} for names, heading in NAMES.items()}
    whole, shared = {}, {}
    for name in (name for name, table in TABLES.items() if table.many):
        item, shared[name] = top["properties"][name]["items"], {"$ref": f"#/properties/{name}/items"}
        item["properties"][EACH] = {"type": "array", "description": EACH_HELP, "items": shared[name]}
        if keys := item.pop("required", []):
            whole[name] = {"items": {"if": {"required": [EACH]}, "else": {"required": keys}}}
    top["properties"][DEFAULTS] = {"description": DEFAULTS_HELP, **closed_object(shared)}
    # A pattern in a commission's bin needs no place, and defaults may give any key.
    top |= {
        "if": {"anyOf": [{"required": ["supply"]}, {"required": [DEFAULTS]}]},
        "else": {"properties": whole},
    }
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Carom level", **top}


def closed_object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def table_schema(table: Table) -> dict[str, Any]:
    properties = {
        name: key_schema(field.key) | ({"default": field.default} if has_default(field) else {})
        for name, field in table.fields.items()
    }
    properties |= {other: properties[name] for other, name in OTHER_SPELLINGS.items() if name in properties}
    required = {"required": [field.name for field in table.required]} if table.required else {}
    return {"description": summary(table), **closed_object(properties), **required}


def key_schema(key: Key) -> dict[str, Any]:
    bounds = {} if key.most is None else {"minimum": key.least, "maximum": key.most}
    number, whole = {"type": "number", **bounds}, {"type": "integer", **bounds}
    text = {"type": "string", "maxLength": limits.MAX_TEXT}
    name = {"type": "string", "maxLength": limits.MAX_NAME, "pattern": "^[^#]*$"}
    choice = {"type": "string", "enum": list(key.choices)}
    if heading := NAMES.get(key.choices):
        choice = {"type": "string", "allOf": [{"$ref": f"#/definitions/{heading.lower()}"}]}

    def pair(item: dict[str, Any]) -> dict[str, Any]:
        return {"type": "array", "items": item, "minItems": 2, "maxItems": 2}

    def several(item: dict[str, Any]) -> dict[str, Any]:
        return {"type": "array", "items": item, "maxItems": limits.MAX_LIST}

    shapes = {
        Form.TEXT: text,
        Form.LINES: text,
        Form.TEXTS: {"anyOf": [several(text), text]},
        Form.NAME: name,
        Form.NAMES: {"anyOf": [several(name), name]},
        Form.REFERENCE: name,
        Form.ANCHOR: {"anyOf": [name, pair(number)]},
        Form.FLAG: {"type": "boolean"},
        Form.NUMBER: number,
        Form.WHOLE: whole,
        Form.NUMBERS: {"anyOf": [several(number), number]},
        Form.VECTOR: pair(number),
        Form.RANGE: {"anyOf": [pair(number), number]},
        Form.POINTS: several(pair(number)) | ({"maxItems": key.longest + 1} if key.longest else {}),
        Form.AREA: pair(pair(number)),
        Form.REPEAT: {"anyOf": [whole, pair(whole)]},
        Form.CHOICE: choice,
        Form.CHOICES: {"anyOf": [several(choice), choice]},
        Form.COLOUR: {"anyOf": [choice, {"type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$"}]},
    }
    return {"description": key.help + (f" In {key.unit}." if key.unit else ""), **shapes[key.form]}


if __name__ == "__main__":
    for path, contents in files().items():
        path.write_text(contents, "utf-8", newline="\n")
