"""Games whose grades do not depend on the evaluation, and helpers that run the study queue."""

from engine.queues import QueueName
from engine.tasks import TASKS
from games.jobs import queue

# Each side has three pieces and can close a row at once, so whoever does so first wins.
RACE = "ww..../..w.../....../..b.../bb.... b 0 0 0"
# Black ignores the threat, and White closes a5-b5-c5.
THROWN_AWAY = ["a1-a2", "c4-c5xa2"]
RACE_RECORD = f'[Position "{RACE}"]\n1. a1-a2 c4-c5xa2\n'
# White's last drop but one lets Black take first, several moves later.
LAST_DROPS = "bb...b/wwbwb./b.wbbw/ww.bw./w..wbb w 1 2 0"
BAD_DROP = "f4"


def do_next_job():
    """Returns the job, or None if the queue is empty."""
    if job := queue.lease_next(QueueName.STUDY):
        request = queue.request_for(job)
        queue.complete(job, TASKS[request["task"]](**request["arguments"]))
    return job


def do_all_jobs():
    return len(list(iter(do_next_job, None)))
