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
from games.tournaments.models import Entrant, Standing, Status, Tournament
from games.tournaments.names import likeness
from games.tournaments.services import entries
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
        if meeting.entrants.filter(member=kept).exists():  # A further round must pair only one.
            _close(entrant)
        entrant.member = kept
        entries.rename(meeting, entrant, kept.name)

    _delete_after(duplicate, move)


def delete(member: Member) -> None:
    """The member becomes a numbered guest in each meeting, so that the others keep their points."""

    def forget(meeting: Tournament, entrant: Entrant) -> None:
        if not entries.was_paired(entrant):
            entrant.delete()
            return
        _close(entrant)
        entrant.member_id, entrant.added_by_host, entrant.barred_name = None, False, ""
        entries.rename(meeting, entrant, "")

    _delete_after(member, forget)


def _close(entrant: Entrant) -> None:
    """Stop pairing it. A withdrawal would strike out the others' points in a round robin."""
    entrant.player_id = entrant.code = None
    if entrant.is_staying:
        entrant.standing = Standing.CLOSED


def _delete_after(member: Member, change: Callable[[Tournament, Entrant], None]) -> None:
    """Repeat until no entrant is left, since somebody may tap the name meanwhile."""
    while True:
        _in_each_meeting(member, change)
        with transaction.atomic():
            locked = Member.objects.filter(pk=member.pk).select_for_update().first()
            if not member.entrants.exists():
                if locked:
                    locked.delete()
                return


def _in_each_meeting(member: Member, change: Callable[[Tournament, Entrant], None]) -> None:
    for meeting_id in paced(set(member.entrants.values_list("tournament", flat=True))):
        with suppress(NoSuchTournament), changing(meeting_id) as meeting:
            for entrant in meeting.entrants.filter(member=member):
                change(meeting, entrant)
