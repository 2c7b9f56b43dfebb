from game.player.machines import Kept
from game.player.progress import Progress
from game.simulation.scores import Scores

CHEAP = Kept({("ramp#1", "to_x"): 1.0}, "v", Scores(10, 5.0, 9))
QUICK = Kept({("ramp#1", "to_x"): 2.0}, "v", Scores(30, 2.0, 9))


def progress():
    return Progress(lambda message: (_ for _ in ()).throw(AssertionError(message)))


def test_each_best_keeps_its_own_machine_for_its_version_of_the_level():
    with progress().keeping("job") as machines:
        assert machines.offer(QUICK) == ["cost", "time", "impacts"]
        assert machines.offer(CHEAP) == ["cost"]
    machines = progress().machines("job")
    assert [machines.best("v", name) for name in Scores._fields] == [CHEAP, QUICK, CHEAP]
    assert machines.best("changed", "cost") is None


def test_two_running_copies_lose_nothing_and_a_deletion_stays_one():
    with progress().keeping("job") as machines:
        machines.save(Kept({}, "v"))
    one, other = progress(), progress()
    with one.keeping("job") as machines:
        machines.delete(next(iter(machines.saved)))
        machines.save(CHEAP), machines.offer(CHEAP)
    with other.keeping("job") as machines:
        machines.save(QUICK), machines.save(QUICK), machines.offer(QUICK)
    machines = progress().machines("job")
    assert sorted(kept.scores for kept in machines.saved.values()) == [CHEAP.scores, QUICK.scores]
    assert (machines.best("v", "cost"), machines.best("v", "time")) == (CHEAP, QUICK)


def test_a_win_is_marked_as_aided_until_either_copy_wins_unaided():
    one, other = progress(), progress()
    one.win("job", 1, aided=True)
    assert progress().is_aided("job")
    other.win("job", 1)
    one.win("job", 2, aided=True)
    assert (progress().is_aided("job"), progress().stars("job")) == (False, 2)
