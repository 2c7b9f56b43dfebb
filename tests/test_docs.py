"""The programmer's examples in the docs run as written."""

import re
from pathlib import Path

import pytest

from game.level import parse_level
from game.simulation import Simulation

ROOT = Path(__file__).resolve().parents[1]


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_example_of_the_public_surface(monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = examples("architecture.md")
    exec(example, scope := {})
    assert scope["frame"].tick > 0


def test_the_example_of_testing_a_system():
    (alone,) = examples("testing.md")
    exec(alone, scope := {})
    assert scope["position"].x == 1.5


def test_the_examples_of_ones_own_systems(monkeypatch):
    monkeypatch.chdir(ROOT)
    exec("\n".join(examples("extending.md")), scope := {})
    assert scope["frame"].shapes["x"][-1] == pytest.approx(1 + 0.5 * 4)
    assert scope["charge"].coulombs == -2


def test_the_example_of_a_commission_is_won_by_its_machine():
    (text,) = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs" / "commissions.md").read_text("utf-8"), re.DOTALL
    )
    with Simulation(level := parse_level(text), level.solution) as simulation:
        assert simulation.run().stars == 1


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
