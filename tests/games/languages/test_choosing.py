import pytest

from tests.games.people import Visitor
from tests.harness.client import friends


@pytest.mark.parametrize(
    ("accepted", "code", "words"),
    [
        ("fr-NE,fr;q=0.9", "fr", "Jouer maintenant"),
        ("ha-NG,en;q=0.5", "ha", "Fara wasa yanzu"),
        ("de", "en", "Play now"),
    ],
)
def test_the_language_comes_from_the_browser(db, accepted, code, words):
    page = Visitor(headers={"accept-language": accepted}).get("/").text
    assert f'<html lang="{code}"' in page
    assert words in page


def test_the_menu_overrides_the_browser_and_returns_to_the_page(db):
    visitor = Visitor(headers={"accept-language": "fr"})
    assert "traductions automatiques" in visitor.get("/rules").text
    response = visitor.post("/language", {"language": "ha", "next": "/rules"}, follow=True)
    assert "Yadda ake wasa" in response.text
    assert "Ramin da ba komai" in visitor.get("/nowhere").text


def test_two_people_in_one_room_each_read_their_own(site):
    game, black, white = friends(site)
    black.post("/language", language="fr")
    white.post("/language", language="ha")
    with black.socket(game) as french, white.socket(game) as hausa:
        assert hausa.act("move", move="c3", version=0) == (403, "Ba lokacinka ba ne.")
        french.act("move", move="c3", version=0)
        assert "c3, pion noir" in "".join(french.received)
        assert "c3, baƙin ɗa" in hausa.await_text("Lokacinka: ajiye ɗa")
        assert french.act("move", move="c4", version=1) == (403, "Ce n’est pas votre tour.")
