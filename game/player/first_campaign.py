"""The campaign as it stood with progress format 1, from which follows what such a save had opened."""

_STEMS = {
    "box": "mirror-image screensaver two-wrongs homecoming keep-step cats-eye meet-them-half-way",
    "pong": "be-there wrong-foot one-two wear-it-down all-at-once pianola double-bluff",
    "drop": "over-and-under stepping-stones egg-drop cranberries ferry upstairs acrobats",
    "slopes": "springboard letterbox dead-heat one-use-only cut-the-corner there-and-back both-faces",
    "exchange": "like-for-like changing-lanes hold-your-ground runaway chord a-slice-of-pi circle-line",
    "trains": "all-change two-tunnels high-striker the-dealer missing-links short-cuts all-stop",
    "billiards": (
        "the-ghost-ball set-square rainbow the-necklace lying-in-wait the-impostor three-four-five"
    ),
    "orbits": "aim-away beads-under-glass combination-lock leapfrog more-haste dead-drop slingshot",
    "traffic": "mind-the-gap stopping-distance parting-ways after-you heave-ho breathe-in pecking-order",
    "remix": "crazy-golf coconut-shy over-the-top sorting-office second-stage fireworks",
}

FIRST_CAMPAIGN = [[f"{chapter}-{stem}" for stem in stems.split()] for chapter, stems in _STEMS.items()]
"""The progress keys of each chapter's puzzles, in order."""
