"""Deleting clubs, and what becomes of a club whose teacher is merged, forgotten or pruned."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.clubs import roster, services
from games.clubs.exceptions import NoSuchClub
from games.clubs.models import Club, Member, Teacher
from games.tournaments.names import Taken
from games.tournaments.services import cleanup


def delete_club(club_id: str) -> bool:
    """Delete a club with its meetings and their games, which all hold its members' names.

    The club itself goes last, so if this is cut short a teacher can press again.
    """
    with suppress(NoSuchClub):
        while True:
            with transaction.atomic():
                club = Club.lock(club_id)
                if not club.meetings.exists():
                    club.delete()
                    return True
            cleanup.remove(club.meetings.all(), with_games=True)
    return False


def on_players_leaving(
    player_ids: Collection[int], merged_into_id: int | None, **signal: object
) -> None:
    """A club goes with its last teacher, since nobody could run or delete it afterwards."""
    leaving = Teacher.objects.filter(player__in=player_ids)
    for club_id in sorted(set(leaving.values_list("club", flat=True))):
        with suppress(NoSuchClub), transaction.atomic():
            club = Club.lock(club_id)
            if merged_into_id:
                club.teachers.get_or_create(player_id=merged_into_id)
            if club.teachers.exclude(player__in=player_ids).exists():
                leaving.filter(club=club).delete()
                services.renew_meetings(club)
                continue
        delete_club(club_id)


def prune(age: timedelta) -> int:
    since = timezone.now() - age
    idle = Club.objects.filter(updated_at__lt=since).exclude(meetings__updated_at__gte=since)
    return sum(map(delete_club, list(idle.values_list("pk", flat=True))))


def remove_nickname(nickname: str) -> int:
    members = list(Member.objects.filter(name=nickname))
    for member in members:
        roster.rename(member, Taken(member.club.members.values_list("name", flat=True)).add(""))
    return len(members)
