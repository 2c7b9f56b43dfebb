"""What is gathered from the run of one plan, and how it ended."""

from game.components.frame import Frame, Outcome
from game.level.model.layout import answers_to
from game.level.model.level import Plan
from game.player.nests import Nests
from game.player.timeline import Timeline
from game.text.verdict import how_near, why_lost
from game.ui.play.logbook import Attempt
from game.ui.scene.paths import Paths


class RunRecord:
    """Make one whenever the timeline starts afresh, and let it `witness` the frames."""

    def __init__(self, timeline: Timeline, plan: Plan) -> None:
        self.plan, self._timeline = plan, timeline
        self.level, self.parts = level, parts = timeline.simulation.level, timeline.simulation.parts
        names = {name for goal in (*level.goals, *level.stars) for name in (goal.body, goal.target)}
        names = (names | {move.body for move in level.moves}) - {""}
        notable = [index for index, part in enumerate(parts) if any(answers_to(part, name) for name in names)]
        self.paths = Paths([timeline.first], parts=parts, notable=notable)
        self.attempt: Attempt | None = None  # once the playhead has reached the verdict
        self.why_lost = ""
        self._nests = Nests(level, parts, timeline.first)
        self._worded_at = -1  # a tick

    def witness(self, frame: Frame) -> None:
        self.paths.add(frame)
        self._nests.watch(frame)

    def finish(self, verdict: Frame, *, aided: bool) -> Attempt:
        if verdict.outcome == Outcome.WON and self._nests.wanted:
            self._nest(verdict)
        nearness = how_near(self.level, self.parts, verdict)
        self.attempt = Attempt(dict(self.plan), self.paths.in_ink(), verdict.stars, nearness, aided)
        self.reword()
        return self.attempt

    def reword(self) -> None:
        """The further a lost run is watched, the more there may be to say."""
        frame = self._timeline.furthest
        if self.attempt and frame.outcome == Outcome.LOST and frame.tick != self._worded_at:
            self._worded_at = frame.tick
            self.why_lost = why_lost(self.level, self.parts, frame)
            self.attempt.nearness = how_near(self.level, self.parts, frame)

    def _nest(self, win: Frame) -> None:
        timeline, nests = self._timeline, self._nests
        aftermath = [timeline.frame_at(tick) for tick in range(win.tick + 1, int(timeline.end) + 1)]
        nests.settle(aftermath)
        self.paths.stops = nests.stops
        for frame in aftermath[: max(max(nests.stops.values(), default=0) - win.tick, 0)]:
            self.paths.add(frame)
        timeline.retouch(nests.retouch)
