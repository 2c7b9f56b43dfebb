import pytest

from tests.support.builder import Hand
from tests.support.commissions import WHOLE_BIN


@pytest.fixture
def hand(desk):
    """At a commission that has every kind of part."""
    desk.open(WHOLE_BIN, progress_key="job")
    return Hand(desk)
