"""Games whose verdicts do not depend on the engine's taste, and the study lane run in place."""

from engine.lanes import Lane
from engine.tasks import TASKS
from games.commands import jobs

# Each side has three pieces and can close a row at once, so whoever does so first wins.
RACE = "ww..../..w.../....../..b.../bb.... b 0 0 0"
# Black looks away, and White closes a5-b5-c5.
THROWN_AWAY = ["a1-a2", "c4-c5xa2"]
RACE_RECORD = f'[Position "{RACE}"]\n1. a1-a2 c4-c5xa2\n'
# White's last drop but one lets Black take first, several moves later.
LAST_DROPS = "bb...b/wwbwb./b.wbbw/ww.bw./w..wbb w 1 2 0"
BAD_DROP = "f4"


def do_next_job():
    """Returns the job, or None if the lane is empty."""
    if job := jobs.lease_next(Lane.STUDY):
        request = jobs.request_for(job)
        jobs.complete(job, TASKS[request["task"]](**request["arguments"]))
    return job


def do_all_jobs():
    return len(list(iter(do_next_job, None)))
