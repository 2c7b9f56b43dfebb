import pytest

from game.testing import isolated_world


@pytest.fixture(autouse=True)
def world():
    """Each test has an empty esper world of its own."""
    with isolated_world():
        yield
