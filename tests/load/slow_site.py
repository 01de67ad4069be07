"""Fills a database with slow games, then times sweeps and moves once for each line of input."""

import json
import random
import sys
import time
from datetime import timedelta
from statistics import median

from django.core.management import call_command

from config import startup

startup.set_up_django()
call_command("migrate", verbosity=0)

from django.db import connection, transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from engine.rules import Move  # noqa: E402
from games.models import Device, Game, Job, Kind, Player  # noqa: E402
from games.models.clock import TimeControl  # noqa: E402
from games.notifications import push_sender  # noqa: E402
from games.notifications.models import Alarm, Subscription  # noqa: E402
from games.services import clocks  # noqa: E402
from games.services.actions import Action  # noqa: E402
from games.services.create import Participant, create_game  # noqa: E402
from games.services.perform import perform  # noqa: E402
from tests.load.scripts import long_game  # noqa: E402

SAMPLES = 40
SCRIPT = [Move.parse(move) for move in long_game(0, SAMPLES)]


def subscribers(count):
    players = Player.objects.bulk_create(Player() for _ in range(count))
    devices = Device.objects.bulk_create(Device(player=player) for player in players)
    Subscription.objects.bulk_create(
        Subscription(device=each, endpoint=each.pk) for each in devices
    )
    return devices


def new_game(devices):
    sitters = (Participant(device.player_id) for device in devices)
    return create_game(Kind.FRIEND, *sitters, time_control=TimeControl.slow(3))


@transaction.atomic
def fill(count):
    rng, now, devices = random.Random(1), timezone.now(), subscribers(count)
    model = new_game(devices[:2])
    columns = {field.attname: getattr(model, field.attname) for field in Game._meta.fields[1:]}
    games = [Game(**columns) for _ in range(count)]
    for number, game in enumerate(games):
        game.black_id, game.white_id = devices[number].player_id, devices[number - 1].player_id
        game.flag_at = now + timedelta(hours=rng.uniform(1, 72))
    Game.objects.bulk_create(games, 1000)
    Alarm.objects.bulk_create((Alarm(game=game, due_at=game.flag_at) for game in games), 1000)


def milliseconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - began)


def sweep():
    clocks.flag_overdue_games()
    push_sender.sweep()


def sample():
    sweeps = [milliseconds(sweep) for _ in range(SAMPLES)]
    game = new_game(devices := subscribers(2))
    moves = [
        milliseconds(perform, game.id, devices[ply % 2].pk, Action("move", ply, move))
        for ply, move in enumerate(SCRIPT)
    ]
    Job.objects.all().delete()
    return {"sweep": median(sweeps), "move": median(moves)}


if __name__ == "__main__":
    clocks.OUTAGE_THRESHOLD = timedelta(hours=1)  # Waiting for the other site's turn is none.
    fill(int(sys.argv[1]))
    with connection.cursor() as cursor:
        if connection.vendor != "sqlite":
            cursor.execute("ANALYZE")  # As it would have done by itself.
    for _ in sys.stdin:
        print(json.dumps(sample()), flush=True)
