"""What a level still lacks to be a puzzle, as the next thing for its author to do."""

from game.level.model.level import Level
from game.level.model.parts import Part
from game.level.plans.assembly import assemble
from game.level.plans.machines import is_commission


def first_steps(level: Level) -> list[tuple[str, str, bool]]:
    """For each step: the tool that takes it, the step in words, and whether it is done."""
    return [
        ("ball", "Put a Ball on the table", any(part.movable for part in assemble(level, {}).of(Part))),
        (
            "ring",
            "Add a Ring for it to reach",
            bool(level.goals) or any(zone.noun in ("ring", "area") for zone in level.zones),
        ),
        ("aim", "Give the player a move, or a Supply of parts", bool(level.moves) or is_commission(level)),
        ("goal", "Join the two with a Goal", bool(level.goals)),
    ]


def next_tool(level: Level) -> str:
    """Empty once the level is a puzzle or a match."""
    return "" if level.match else next((tool for tool, _, done in first_steps(level) if not done), "")
