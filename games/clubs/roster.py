"""Renaming, merging and deleting members.

A member may be in thousands of games, so each meeting is changed in a transaction of its own.
If that is cut short, the same press finishes it.
"""

from collections.abc import Callable
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from games.clubs.models import Club, Member
from games.exceptions import Conflict, Invalid
from games.storage.batches import paced
from games.tournaments.exceptions import NoSuchTournament
from games.tournaments.models import Entrant, Status, Tournament
from games.tournaments.names import likeness
from games.tournaments.services import cleanup, entries
from games.tournaments.services.change import changing


def rename(member: Member, name: str) -> None:
    if not name:
        raise Invalid(_("Give at least one name."))
    with transaction.atomic():
        others = Club.lock(member.club_id).members.exclude(pk=member.pk)
        if likeness(name) in map(likeness, others.values_list("name", flat=True)):
            raise Conflict(_("Another member has that name. If they are one person, merge them."))
        Member.objects.filter(pk=member.pk).update(name=name)
    _in_each_meeting(member, lambda meeting, entrant: entries.rename(meeting, entrant, name))


def merge(duplicate: Member, kept: Member) -> None:
    """Give `kept` the duplicate's results."""
    if duplicate == kept:
        raise Invalid(_("Choose two different members."))
    unfinished = kept.entrants.exclude(tournament__status=Status.FINISHED).values("tournament")
    if duplicate.entrants.filter(tournament__in=unfinished).exists():
        raise Conflict(_("Both are in a meeting that has not finished. Merge them after it."))

    def move(meeting: Tournament, entrant: Entrant) -> None:
        entrant.member = kept
        entries.rename(meeting, entrant, kept.name)

    _in_each_meeting(duplicate, move)
    duplicate.delete()


def delete(member: Member) -> None:
    """The member becomes a numbered guest in each meeting, so that the others keep their points."""

    def forget(meeting: Tournament, entrant: Entrant) -> None:
        entrant.member_id = entrant.player_id = entrant.code = None
        cleanup.withdraw_for_good(meeting, entrant, is_forgetting=True)

    while member.entrants.exists():  # Somebody may have tapped the name meanwhile.
        _in_each_meeting(member, forget)
    member.delete()


def _in_each_meeting(member: Member, change: Callable[[Tournament, Entrant], None]) -> None:
    for meeting_id in paced(set(member.entrants.values_list("tournament", flat=True))):
        with suppress(NoSuchTournament), changing(meeting_id) as meeting:
            for entrant in meeting.entrants.filter(member=member):
                change(meeting, entrant)
