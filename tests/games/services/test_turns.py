"""The owners of jobs take turns in the job queue."""

from datetime import timedelta

from engine.queues import QueueName
from games.jobs import queue
from games.models import Job
from games.study.models import Question
from tests.games.people import Visitor
from tests.games.study.samples import do_all_jobs, do_next_job
from tests.load.scripts import long_game


def start_games(person, count):
    return [person.new_game("novice", colour="white") for _ in range(count)]


def answer_next():
    queue.complete(job := queue.lease_next(QueueName.QUICK), "c3")
    return job.game_id


def known():
    person = Visitor()
    person.get("/")
    return person


def ask(person, move):
    return person.post("/analysis/lines", {"moves": move})


def let_jobs_wait():
    for job in Job.objects.all():
        Job.objects.filter(pk=job.pk).update(created_at=job.created_at - timedelta(seconds=3.1))


def test_people_take_turns_however_many_games_each_has():
    many, some, one = (start_games(Visitor(), count) for count in (5, 2, 1))
    expected = [many[0], some[0], one[0], many[1], some[1], *many[2:]]
    assert [answer_next() for _ in expected] == expected


def test_a_newcomer_goes_before_the_next_of_whoever_is_being_served():
    start_games(Visitor(), 5)
    thinking = queue.lease_next(QueueName.QUICK)
    [late] = start_games(Visitor(), 1)
    queue.complete(thinking, "c3")
    assert answer_next() == late


def test_of_one_persons_questions_the_latest_is_first_and_a_strangers_is_next(time):
    stepper, other = known(), known()
    for person, move in [*((stepper, move) for move in ("a1", "b1", "c1", "b1")), (other, "f5")]:
        time.passes(0.1)
        assert ask(person, move).status_code == 204
    do_next_job()
    do_next_job()
    assert ask(stepper, "b1").status_code == ask(other, "f5").status_code == 200
    assert Job.objects.count() == 2


def test_a_question_that_nobody_still_asks_is_dropped_and_can_be_asked_again(time):
    person = known()
    for move in ("a1", "b1", "c1"):
        ask(person, move)
    for _ in range(4):
        time.passes(2)
        ask(person, "b1")
    assert (do_all_jobs(), Question.objects.count()) == (1, 1)
    assert (ask(person, "a1").status_code, do_all_jobs()) == (204, 1)


def test_whoever_waits_behind_others_for_three_seconds_is_told():
    me = known()
    [game] = start_games(me, 1)

    def is_told():
        revision = me.state(game)["revision"]
        board = me.get(f"/g/{game}/board?revision={revision}").text
        return f'data-line="{revision}"' in board, "Dara-In-Line" in ask(me, "a1")

    assert is_told() == (False, False)
    ask(me, "c1")
    let_jobs_wait()
    assert is_told() == (False, False)  # Nobody else is there.
    start_games(other := known(), 1)
    ask(other, "b1")
    assert is_told() == (True, True)
    queue.lease_next(QueueName.QUICK), queue.lease_next(QueueName.STUDY)
    assert is_told() == (False, False)


def test_jobs_from_before_the_time_stepped_back_are_done(time):
    leased, queued = start_games(Visitor(), 2)
    assert queue.lease_next(QueueName.QUICK).game_id == leased
    time.jumps(-3600)
    assert {answer_next(), answer_next()} == {leased, queued}


def test_every_review_is_sketched_whole_before_any_gets_its_detail():
    pages = []
    for seed in range(3):
        game = (person := known()).new_game("local")
        person.play(game, *long_game(seed, 8))
        person.act(game, "resign")
        pages.append((person, f"/g/{game}/review/progress"))

    def news(stage):
        return [p.post(url, {"version": 9, "since": 0, "stage": stage}) for p, url in pages]

    assert [answer.status_code for answer in news("begun")] == [204] * 3
    let_jobs_wait()
    assert [answer.status_code for answer in news("begun in line")] == [204] * 3
    assert [do_next_job().kind for _ in pages] == ["sketch"] * 3
    for answer in news("begun in line"):
        curve = answer.text.partition('class="for-black" points="')[2].partition('"')[0]
        assert len(curve.split()) == 9 + 2
        assert 'class="rough" x="0.00"' in answer.text and "In line with others: 0%" in answer.text
    assert [answer.status_code for answer in news("sketched in line")] == [204] * 3
