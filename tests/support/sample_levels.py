"""Small levels for the tests of the player's side. Each solution follows from a line of geometry."""

# The ring's image in the ceiling is at (14, 15.5): atan(13.5 / 12) is 48°.
MIRROR = """
title = "Mirror image"
brief = "Reach the ring."
hints = ["A wall is a mirror.", "Aim at the ring's reflection in the ceiling."]
lesson = "A wall turns round one part of a velocity and keeps the other."
ball = [{ id = "cue", at = [2, 2], radius = 0.25 }]
line = [{ from = [8, 0], to = [8, 6] }]
zone = [{ id = "ring", at = [14, 2], radius = 0.6 }]
aim = [{ body = "cue", speed = [4, 12] }]
goal = [{ body = "cue", enter = "ring", max_impacts = 1 }]
star = [{ body = "cue", enter = "ring", within = 2.5 }]
solution = { cue = { angle = 48, speed = 8 } }
"""

# A ramp at 45° turns the cue up the line x = 8. It stops dead on the equal bob, which goes on to the ring.
# The gate leaves that line only if it is let go in time.
ALL_FOUR = """
title = "Four moves"
brief = "Send the bob into the ring, and leave the cue behind."
ball = [
    { id = "cue", at = [2, 2], radius = 0.25 },
    { id = "bob", at = [8.35, 4], radius = 0.25, mass = 9 },
    { id = "gate", at = [8.35, 6.5], radius = 0.4, mass = 50, velocity = [-1, 0] },
]
block = [{ id = "crate", at = [10.5, 2], size = [1, 1] }]
line = [{ id = "ramp", from = [0, 0], to = [2, 0] }]
zone = [{ id = "ring", at = [8.35, 8], radius = 0.7 }]
aim = [{ body = "cue", speed = [2, 8], angle = [-30, 30] }]
place = [{ body = "ramp", area = [[6, 1], [13, 3]], angle = [-90, 90], step = 0.1 }]
tune = [{ body = "bob", mass = [0.5, 1, 3, 9] }]
time = [{ body = "gate", range = [0, 3] }]
goal = [{ body = "bob", enter = "ring", within = 3 }]

[solution]
cue = { angle = 0, speed = 6 }
ramp = { at = [8.7, 2], angle = 45 }
bob = { mass = 1 }
gate = { time = 0.3 }
"""

LAB = """
title = "Two balls"
ball = [{ id = "still", at = [8, 4.5], radius = 0.5 }, { at = [2, 8], radius = 0.3, velocity = [3, 0] }]
"""

PONG = """
title = "Pong"
world = { walls = ["top", "bottom"] }
ball = [{ id = "ball", at = [8, 4.5], radius = 0.2, velocity = [-8, 1] }]
paddle = [
    { id = "you", at = [1, 4.5], control = "mouse" },
    { at = [15, 4.5], control = "track", track = "ball" },
]
match = { ball = "ball", points = 2 }
"""

MACHINE = """
world = { gravity = [0, -10] }
ball = [{ id = "bob", at = [12, 3], radius = 0.4, turns = true }]
block = [{ id = "arm", at = [12, 6], size = [2, 0.2], angle = 30, turns = true }]
line = [{ points = [[9, 8], [10, 7], [11, 8], [12, 8.5]], smooth = true }]
arc = [{ at = [2, 7], radius = 1, angle = [200, 20], one_way = true, belt = 1 }]
hinge = [{ body = "arm", at = [12.5, 6.3], range = [-10, 40], motor = 20 }]
rope = [{ body = "bob", to = "cup", to_at = [7.5, 5], length = 6 }]
spring = [{ body = "bob", at = [12.2, 3], to = [15, 1], stiffness = 5 }]

[[polygon]]
id = "cup"
points = [[4, 2], [8, 2], [8, 6], [7, 6], [7, 3], [5, 3], [5, 6], [4, 6]]
turns = true
spin = 30
"""


def gas(balls):
    """A square grid of about that many elastic balls, which fill a tenth of the table."""
    side = round(balls**0.5)
    return f"""
        [[ball]]
        at = [{8 / side}, {4.5 / side}]
        radius = {2.1 / side}
        repeat = [{side}, {side}]
        spacing = [{16 / side}, {9 / side}]
        scatter = 2
    """


def write_campaign(tmp_path, monkeypatch):
    """Stand in for the shipped levels: chapters "a" and "b" of five puzzles each, and a lab."""
    folder = tmp_path / "levels"
    files = {f"{chapter}/{chapter}{number}": MIRROR for chapter in "ab" for number in range(1, 6)}
    for name, text in (files | {"a/a2": ALL_FOUR, "lab/balls": LAB, "lab/pong": PONG}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.toml").write_text(f"# {name}\n{text}", encoding="utf-8")
    (folder / "campaign.toml").write_text('chapter = [{ id = "a" }, { id = "b" }]')
    monkeypatch.setattr("game.paths.LEVELS", folder)
    return folder
