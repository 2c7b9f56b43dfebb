"""The programmer's examples in the docs run as written."""

import re
import sys
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).resolve().parents[1]


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_example_of_the_public_surface(monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = examples("architecture.md")
    exec(example, scope := {})
    assert scope["frame"].tick > 0


def test_the_examples_of_testing_a_system(monkeypatch):
    alone, wind, test_of_wind = examples("testing.md")
    exec(alone, scope := {})
    assert scope["position"].x == 1.5

    monkeypatch.setitem(sys.modules, "game.systems.wind", module := ModuleType("game.systems.wind"))
    exec(wind, vars(module))
    exec(test_of_wind, scope := {})
    scope["test_wind_speeds_up_a_light_body_more"]()


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
