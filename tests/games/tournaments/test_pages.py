import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.records import read_record
from games.tournaments.presenters.spreadsheet import as_text
from tests.games.people import Visitor, take_turns
from tests.games.tournaments.event import Event


def queries_for(visitor, path):
    visitor.get(path)
    with CaptureQueriesContext(connection) as queries:
        assert visitor.get(path).status_code in (200, 204)
    return len(queries)


def test_the_projector_needs_no_cookie_has_no_controls_and_costs_the_same_for_any_size():
    counts = []
    for players in (4, 40):
        event, projector = Event(players), Visitor()
        event.start()
        page = projector.get(f"{event.url}/screen")
        assert not page.cookies
        assert not re.search("<(a|button|form|input)[ >]", page.text)
        counts.append(queries_for(projector, f"{event.url}/screen/news"))
    assert counts == [2, 2]
    pages = [projector.get(f"{event.url}/screen/news?turn={turn}").text for turn in range(5)]
    for section in (r"sits \w+\">\s*<bdi ?>(P\d+)", r"</i>\s*<bdi ?>(P\d+)"):
        assert len({name for page in pages for name in re.findall(section, page)}) == 40


def test_a_page_with_no_socket_polls_for_one_query_until_there_is_news():
    event = Event(2)
    player = next(iter(event.players.values()))
    page = player.get(event.url).text
    news = f"{event.url}/news?edition=" + re.search('data-edition="(.*?)"', page)[1]
    call = f"{event.url}/call"
    assert queries_for(player, news) == 1
    assert (player.get(news).status_code, player.get(call).json()["game"]) == (204, None)
    game, *_ = event.start()
    assert (f'data-game="{game}"' in player.get(news).text, player.get(call).json()["game"]) == (
        True,
        game,
    )


def calls_on(visitor, path="/puzzles"):
    return "".join(re.findall('data-tournaments="(.*?)"', visitor.get(path).text)).split()


def test_other_pages_wait_for_each_tournament_until_an_hour_after_its_end(time):
    first, second = Event(1), Event(1)
    player = second.join("Both", first.join("Both"))
    ids = [event.state()["id"] for event in (first, second)]
    for event in (first, second):
        player.get(event.url)
    assert (calls_on(player), calls_on(player, first.url)) == (ids, ids[1:])
    first.act("finish")
    assert player.get(f"{first.url}/call").json() == {"game": None, "over": False}
    time.skips(3601)
    assert player.get(f"{first.url}/call").json() == {"game": None, "over": True}
    assert calls_on(player) == ids[1:]


def test_play_again_passes_the_call_on():
    event = Event(2)
    player = next(iter(event.players.values()))
    player.get(event.url)
    event.act("finish")
    event.act("again")
    assert player.get(f"{event.url}/call").json()["sequel"] == event.state()["sequel"]
    assert calls_on(player) == calls_on(player, event.url) == [event.state()["sequel"]]


def test_the_projector_shortens_long_names_and_leaves_out_who_was_removed():
    event = Event(2)
    for name in ("Maryam Abubakar", "Maryam Abubakar"):
        event.join(name)
    event.start()
    event.finish_round()
    event.act("remove", player=next(iter(event.players)))
    boards, _, names = Visitor().get(f"{event.url}/screen").text.partition('class="names"')
    assert (">Maryam A.<" in boards, ">Maryam 2<" in boards) == (True, True)
    assert (">P1<" in names, ">P2<" in names) == (False, True)


@pytest.mark.parametrize(
    ("language", "separator", "half"), [("en", ",", "0.5"), ("fr", ";", "0,5"), ("ha", ",", "0.5")]
)
def test_the_spreadsheet_keeps_names_as_text(language, separator, half):
    event = Event(name='Été "26"\r\n/ Ƙungiya')
    for name in ("Ɗanjuma", "Éloïse", "=1+1", "@a", 'a;"-1,+2', "1-2"):
        event.join(name)
    event.start()
    for board in event.boards():
        event.act("result", game=board["game"], result="draw")
    response = Visitor(headers={"accept-language": language}).get(f"{event.url}/results.csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    assert response["Content-Disposition"].endswith("%C3%A9t%C3%A9-26-%C6%99ungiya.csv")
    _, *rows = csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=separator)
    names = ["Ɗanjuma", "Éloïse", "'=1+1", "'@a", "a;'\"-1,'+2", "'1-2"]
    assert rows == [["1", name, half, half, half] for name in names]


def test_only_a_name_that_a_spreadsheet_could_misread_gets_an_apostrophe():
    misread = ["May 5", "SEPT1", "Mar-1", "5 mai", "août 2026", "févr. 3", "Mayu 5", "Mai. 5"]
    misread += ["Monday May 5", "مايو ٥", "TRUE", "Vrai", "#N/A", "$5", "R 5", "FCFA 500", "(5)"]
    misread += [".5", "½", "'Yar Adua"]
    plain = ["May", "Guest 1", "Maryam 2", "Ali 2", "Ɗanjuma 7", "Ra'ees", "Trueman", "عائشة"]
    assert [as_text(name) for name in misread] == [f"'{name}" for name in misread]
    assert [as_text(name) for name in plain] == plain


def test_every_record_can_be_read_back_and_the_cross_table_leads_to_each_review():
    event = Event(5, name='The "A" event')
    game, black, white = event.start()
    take_turns(game, black, white, "c3", "d3")
    event.finish_round()
    text = Visitor().get(f"{event.url}/games.txt").getvalue().decode()
    records = [read_record(each) for each in re.split(r"(?=\[Rules )", text)[1:]]
    assert [(len(each.game.moves), each.result) for each in records] == [(2, "black"), (0, "black")]
    assert records[0].other_tags == (("Event", 'The "A" event'), ("Round", "1"))
    table = Visitor().get(f"{event.url}/table").text
    assert re.findall(r'href="(/g/\w+/review)"', table) == [f"/g/{game}/review"] * 2


def test_names_stay_text_on_every_page():
    event = Event(1, name="<u>club")
    player = event.id_of(event.join("<u>me"))
    event.start()
    event.finish_round()
    result = re.search(r"/results/\d+", event.host.get(event.url).text)[0]
    for path in ("", "/news", "/screen", "/table", f"/players/{player}", result):
        page = event.host.get(event.url + path).text
        assert ("&lt;u&gt;me" in page, "<u>" in page) == (True, False)
