import pytest


@pytest.fixture(autouse=True)
def user_data(tmp_path, monkeypatch):
    """No test sees or changes the real player's files."""
    folder = tmp_path / "user data"
    monkeypatch.setenv("CAROM_DATA_DIR", str(folder))
    return folder
