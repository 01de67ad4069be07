"""Making a club, and changing its teachers, terms and meetings."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.models import MAX_MEETINGS, MAX_MEMBERS, MAX_TEACHERS, MAX_TERMS, Club
from games.exceptions import Conflict, Invalid, NotYours
from games.services import players
from games.tournaments.models import Entrant, Status, Tournament
from games.tournaments.names import likeness
from games.tournaments.services import real_boards, rounds
from games.tournaments.services.change import changing as changing_meeting
from games.tournaments.services.change import free_code

INVITATION_LIFE = timedelta(days=7)


@contextmanager
def changing(club_id: str, teacher_id: int | None) -> Iterator[Club]:
    """Lock a club for one of its teachers, and save it afterwards."""
    with transaction.atomic():
        club = Club.lock(club_id)
        require_teacher(club, teacher_id)
        yield club
        club.updated_at = timezone.now()
        club.save(force_update=True)


def require_teacher(club: Club, player_id: int | None) -> None:
    if not club.is_run_by(player_id):
        raise NotYours(_("Only the club’s teachers can do that."))


@transaction.atomic
def create(teacher_id: int, name: str, roster: Sequence[str], tournament_id: str = "") -> Club:
    """Make a club. That tournament, and those that Play again links it to, become its meetings."""
    players.lock_one(teacher_id)
    if made := Club.objects.filter(
        meetings=tournament_id or "?", teachers__player=teacher_id
    ).first():
        return made  # It was pressed twice.
    club = Club.objects.create(name=name)
    club.teachers.create(player_id=teacher_id)
    members = {likeness(each.name): each for each in club.add_members(roster)}
    for each in series_of(tournament_id, teacher_id) if tournament_id else ():
        with changing_meeting(each.pk) as meeting:
            meeting.club, meeting.term, meeting.host_id = club, club.term, None
            club.code = meeting.code or club.code
            entrants = [entrant for entrant in meeting.entrants.all() if not entrant.is_excluded]
            # A name that the teacher has retyped must keep its points, so that it can be merged.
            unlisted = [e.name for e in entrants if e.can_play and likeness(e.name) not in members]
            added = club.add_members(unlisted[: MAX_MEMBERS - len(members)])
            members |= {likeness(member.name): member for member in added}
            for entrant in entrants:
                entrant.member = members.get(likeness(entrant.name))
            Entrant.objects.bulk_update(entrants, ["member"])
    club.save(force_update=True)
    return club


def series_of(tournament_id: str, host_id: int | None) -> list[Tournament]:
    """Return a host's tournament with those before and after it, oldest first."""
    hosted = Tournament.objects.filter(host=host_id or 0)
    if not (series := list(hosted.filter(pk=tournament_id))):
        raise NotYours(_("Only the host can do that."))
    while len(series) < MAX_MEETINGS and (later := hosted.filter(pk=series[-1].sequel_id).first()):
        series.append(later)
    while len(series) < MAX_MEETINGS and (earlier := hosted.filter(sequel=series[0]).first()):
        series.insert(0, earlier)
    return series


def add_meeting(club: Club, member_ids: list[int], **terms: Any) -> Tournament:
    if club.meetings.filter(term=club.term).count() >= MAX_MEETINGS:
        raise Conflict(_("A term has at most 200 meetings. Start a new term."))
    # Last week's meeting may never have been finished, and the code must lead to today's.
    for earlier_id in club.meetings.filter(code=club.code).values_list("pk", flat=True):
        with changing_meeting(earlier_id) as earlier:
            earlier.code = earlier.code and free_code()
    with changing_meeting(rounds.store(club=club, term=club.term, **terms).pk) as meeting:
        club.lend_code(meeting)
        real_boards.add_members(meeting, member_ids)
    return meeting


def reopen_meeting(
    club: Club, meeting_id: str, member_ids: list[int], **terms: Any
) -> Tournament | None:
    """Give new terms to a meeting that has not begun, as after Back. Return None if it has."""
    unstarted = club.meetings.filter(pk=meeting_id, term=club.term, status=Status.OPEN)
    if not unstarted.exists():
        return None
    with changing_meeting(meeting_id) as meeting:
        if not meeting.is_open:
            return None
        now = {"last_round": terms["chosen_rounds"], "created_at": timezone.now()}
        for name, value in (terms | now).items():
            setattr(meeting, name, value)
        meeting.entrants.filter(player=None).exclude(member__in=member_ids).delete()
        real_boards.add_members(meeting, member_ids)
    return meeting


def finish_meeting(club: Club, meeting_id: str) -> None:
    if club.meetings.filter(pk=meeting_id).exists():
        with changing_meeting(meeting_id) as meeting:
            if not meeting.is_finished:
                rounds.finish(meeting)


def start_term(club: Club, seen: int | None) -> None:
    """With `seen`, the term that the teacher's page showed, two presses start only one."""
    if seen not in (None, club.term):
        raise Conflict(_("A new term has already begun."))
    if not club.meetings.filter(term=club.term).exists():
        raise Conflict(_("This term has had no meeting yet."))
    if club.term >= MAX_TERMS:
        raise Conflict(_("A club has at most 100 terms."))
    club.term += 1


def invite_teacher(club: Club) -> None:
    _check_room_for_a_teacher(club)
    club.invitation = club.live_invitation or secrets.token_hex(16)
    club.invitation_expires_at = timezone.now() + INVITATION_LIFE


def check_invitation(club: Club, token: str) -> None:
    if not (token and secrets.compare_digest(token.encode(), club.live_invitation.encode())):
        raise NotYours(_("This link has been used, or is too old. Ask for a new one."))


@transaction.atomic
def accept_invitation(club_id: str, token: str, player_id: int) -> None:
    players.lock_one(player_id)
    club = Club.lock(club_id)
    if not club.is_run_by(player_id):
        check_invitation(club, token)
        _check_room_for_a_teacher(club)
        club.teachers.create(player_id=player_id)
        club.invitation = ""
        club.save(force_update=True)
        renew_meetings(club)


def remove_teacher(club: Club, teacher_id: int | None) -> None:
    """Any invitation ends too, since that teacher could see it."""
    if (teacher := club.teachers.filter(pk=teacher_id or 0).first()) is None:
        raise Invalid(_("That teacher has already left the club."))
    if club.teachers.count() == 1:
        raise Conflict(_("A club needs a teacher. Add another first, or delete the club."))
    teacher.delete()
    club.invitation = ""
    renew_meetings(club)


def renew_meetings(club: Club) -> None:
    """Drop the meetings' cached states, which hold the club's teachers."""
    club.meetings.update(revision=F("revision") + 1)


def _check_room_for_a_teacher(club: Club) -> None:
    if club.teachers.count() >= MAX_TEACHERS:
        raise Conflict(_("A club has at most 10 teachers."))
