"""Every button of a teacher's, and the link that makes somebody a teacher."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.clubs import cleanup, roster, services
from games.clubs.models import Club, Member
from games.clubs.views.creating import club_name_in
from games.clubs.views.pages import render_manage, render_member
from games.clubs.views.shared import find_club
from games.exceptions import Conflict, Invalid
from games.players import rate_limits, visitors
from games.players.visitors import visitor_of
from games.tournaments.names import new_among
from games.tournaments.views.forms import names_in, nickname_in
from games.tournaments.views.shared import number_in
from games.views.shared import render_unlisted

_ABOUT_A_MEMBER = ("rename-member", "merge", "delete-member")


@require_POST
def act(request: HttpRequest, club_id: str) -> HttpResponse:
    rate_limits.consume(request, rate_limits.ACTIONS)
    club, action, member = find_club(club_id), request.POST.get("action", ""), None
    services.require_teacher(club, visitor_of(request).player_id)
    try:
        if action in _ABOUT_A_MEMBER:
            member = _member(request, club, "member")
            return _change_member(request, club, member, action)
        if action == "delete":
            cleanup.delete_club(club_id)
            return render_unlisted(request, "clubs/deleted.html", {})
        with services.changing(club_id, visitor_of(request).player_id) as locked:
            return _change_club(request, locked, action)
    except (Conflict, Invalid) as refusal:
        if member:
            return render_member(request, club, member, refusal)
        return render_manage(request, club, refusal)


def _change_club(request: HttpRequest, club: Club, action: str) -> HttpResponse:
    match action:
        case "add":
            if not (listed := names_in(request)):
                raise Invalid(_("Give at least one name."))
            is_known = not new_among(listed, club.members.values_list("name", flat=True))
            if is_known and "check" in request.POST:
                raise Conflict(
                    _("That is on the list already. For a second pupil of one name, add a letter.")
                )
            club.add_members(listed)
            return redirect("club-manage", club.pk)
        case "rename":
            club.name = club_name_in(request)
        case "new-term":
            services.start_term(club, number_in(request.POST, "term"))
        case "invite":
            services.invite_teacher(club)
            return redirect("club-teachers", club.pk)
        case "uninvite":
            club.invitation = ""
            return redirect("club-teachers", club.pk)
        case "remove-teacher":
            services.remove_teacher(club, number_in(request.POST, "teacher"))
            return redirect("club-teachers", club.pk)
        case _:
            raise Invalid(_("There is no such action."))
    return redirect(club)


def _change_member(request: HttpRequest, club: Club, member: Member, action: str) -> HttpResponse:
    if action == "rename-member":
        roster.rename(member, nickname_in(request))
    elif action == "merge":
        kept = _member(request, club, "into")
        roster.merge(member, kept)
        return redirect(kept)
    else:
        roster.delete(member)
        return redirect("club-manage", club.pk)
    return redirect(member)


def _member(request: HttpRequest, club: Club, field: str) -> Member:
    if member := club.members.filter(pk=number_in(request.POST, field) or 0).first():
        return member
    raise Invalid(_("That name is not on this club’s list."))


@require_http_methods(["GET", "HEAD", "POST"])
def teach(request: HttpRequest, club_id: str) -> HttpResponse:
    """Only a press takes the invitation, since chat apps fetch the links that they show."""
    club, token = find_club(club_id), request.GET.get("token", "")
    if not club.is_run_by(visitor_of(request).player_id or visitors.pending_player_id(request)):
        services.check_invitation(club, token)
        if request.method != "POST":
            return render_unlisted(request, "clubs/teach.html", {"club": club})
    if request.method == "POST":
        rate_limits.consume(request, rate_limits.ACTIONS)
        services.accept_invitation(club_id, token, visitors.get_or_create_player(request).pk)
    return redirect(club)
