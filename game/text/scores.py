"""A commission's scores in words."""

from game.level.strings import counted
from game.simulation.scores import Scores

BEST_AT = {"cost": "cheapest", "time": "quickest", "impacts": "gentlest"}


def score_in_words(name: str, value: float) -> str:
    """Such as "£40", "3.25 s" or, for impacts, only the number."""
    return f"{value:.2f} s" if name == "time" else f"{'£' * (name == 'cost')}{value:,.0f}"


def scores_in_words(scores: Scores) -> str:
    cost, time = (score_in_words(name, getattr(scores, name)) for name in ("cost", "time"))
    return f"{cost}, {time}, {counted(scores.impacts, 'impact')}"
