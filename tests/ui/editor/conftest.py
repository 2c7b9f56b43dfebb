import pytest


class IdleSurveyor:
    """Takes questions and answers none, so that a test that is not about the solver starts no process."""

    def __init__(self):
        self.questions = []

    def ask(self, level, held=None, axes=()):
        self.questions.append(level)

    def cancel(self):
        self.questions.append(None)

    def poll(self): ...

    def close(self): ...


@pytest.fixture
def solving_author(desk, tmp_path):
    from tests.support.author import Author

    return Author(desk, tmp_path)


@pytest.fixture
def author(solving_author, monkeypatch):
    solving_author.surveyor = IdleSurveyor()
    monkeypatch.setattr("game.ui.editor.outlook.Surveyor", lambda **_: solving_author.surveyor)
    return solving_author
