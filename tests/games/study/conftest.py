import pytest

from engine.review import thinking


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr(thinking, "POSITION_NODES", 5000)
    monkeypatch.setattr(thinking, "BOARD_NODES", 5000)
    monkeypatch.setattr(thinking, "REASON_NODES", 1000)
    monkeypatch.setattr(thinking, "TURNING_POINT_NODES", (5000,))
