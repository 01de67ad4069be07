from engine.strength import AGAINST_LEVEL_BELOW
from games.presenters.diagrams import DIAGRAMS
from tests.games.people import Visitor


def marked(diagram, mark):
    return sorted(hole.name for hole in DIAGRAMS[diagram].holes if mark in hole.marks.split())


def test_the_diagrams_show_what_their_captions_say():
    assert marked("drop", "barred") == ["a3", "d3", "e3"]
    assert marked("capture", "row") == ["a3", "b3", "c3"]
    assert len(marked("safe", "victim")) == 4
    assert marked("swing", "row") == ["b2", "c2", "d2"]


def test_the_computers_strength_comes_from_the_measured_figures():
    record = AGAINST_LEVEL_BELOW["champion"]
    row = f"Champion</th><td>Master</td><td>{record.score:.0%}</td><td>{record.games}</td>"
    assert row in Visitor().get("/rules").text
