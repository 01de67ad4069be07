"""A term's table, added up in SQL from the totals that each meeting stores."""

from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum

from games.clubs.models import Club
from games.tournaments.models import Entrant, Tournament
from games.tournaments.names import sort_key


class TableRow(NamedTuple):
    id: int
    name: str
    points: float
    played: int
    attended: int  # Meetings that have begun.
    rank: int = 0  # Members with equal points share it.


def table_of(club: Club, term: int) -> list[TableRow]:
    """An earlier term lists only those who came to it."""
    begun = meetings_of(club, term).filter(round__gt=0)
    entered = Entrant.objects.filter(tournament__in=begun, member__isnull=False).order_by()
    sums = entered.values_list("member").annotate(
        Sum("points"), Sum("played"), Count("tournament", distinct=True)
    )
    totals = {member_id: (points, played, came) for member_id, points, played, came in sums}
    unranked = [
        TableRow(pk, name, *totals.get(pk, (0.0, 0, 0)))
        for pk, name in club.members.values_list("pk", "name")
        if pk in totals or term == club.term
    ]
    unranked.sort(key=lambda row: (-row.points, sort_key(row.name)))
    rows: list[TableRow] = []
    for _points, equals in groupby(unranked, lambda row: row.points):
        rank = len(rows) + 1
        rows += [row._replace(rank=rank) for row in equals]
    return rows


def meetings_of(club: Club, term: int) -> QuerySet[Tournament]:
    return club.meetings.filter(term=term).order_by("created_at", "pk")
