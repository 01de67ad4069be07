import json

from tests.games.study.samples import RACE, RACE_RECORD
from tests.harness.client import Person
from tests.harness.waiting import wait_for


def test_comments_and_notes_in_any_script_are_stored_as_lists(either_site):
    page = Person(either_site).post("/import", record="دارا دارا\n1. c3 {Ɗan 🙂} {\\u0000} d3")
    assert "دارا دارا" in page.text
    assert json.dumps({1: "Ɗan 🙂\n\ufffd"}) in page.text


def test_an_import_is_reviewed_and_a_position_analysed_by_the_real_queue(either_site):
    me = Person(either_site)
    page = me.post("/import", record=f'A title\n[Black "Aïcha"]\n{RACE_RECORD}')
    review = page.url.removeprefix(either_site.url)

    def answer_with(key, path, **fields):
        answer = json.loads(me.post(path, **fields).text)
        assert "error" not in answer
        return answer.get(key)

    progress = f"{review}/progress.json"
    assert wait_for(lambda: answer_with("turningPoint", progress, version=2), "the review") == 1
    lines = wait_for(lambda: answer_with("lines", "/analysis/lines.json", position=RACE), "lines")
    assert [line["worth"] for line in lines] == ["Wins in 1"] * 3
