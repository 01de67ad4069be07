"""A club, its teachers and its members.

Its meetings are `Tournament`s. That app reaches these models only through its foreign keys.
"""

from collections.abc import Sequence

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.exceptions import NoSuchClub
from games.exceptions import Conflict
from games.models import NICKNAME_LENGTH, Player
from games.models.game import new_game_id
from games.tournaments import codes, names
from games.tournaments.models import NAME_LENGTH, Tournament, is_code_in_use

MAX_MEMBERS = 200
MAX_MEETINGS = 200  # In a term.
MAX_TERMS = 100
MAX_TEACHERS = 10


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_game_id)
    name = models.CharField(max_length=NAME_LENGTH)
    code = models.CharField(max_length=codes.LENGTH, default=codes.new_code)
    term = models.PositiveSmallIntegerField(default=1)
    # Whoever presents this token first becomes a teacher.
    invitation = models.CharField(max_length=32, blank=True)
    invitation_expires_at = models.DateTimeField(null=True)
    updated_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"club {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])

    @staticmethod
    def lock(club_id: str) -> "Club":
        """Lock a club. Locks are taken on players, then the club, then its meetings."""
        if club := Club.objects.filter(pk=club_id).select_for_update(no_key=True).first():
            return club
        raise NoSuchClub

    @property
    def live_invitation(self) -> str:
        is_live = self.invitation_expires_at and self.invitation_expires_at > timezone.now()
        return self.invitation if is_live else ""

    @property
    def meeting_url(self) -> str:
        """This address leads to each week's meeting."""
        return f"{self.get_absolute_url()}/meeting"

    def members_by_name(self) -> list["Member"]:
        return sorted(self.members.all(), key=lambda each: names.sort_key(each.name))

    def newest_meeting(self) -> Tournament | None:
        return self.meetings.order_by("created_at", "pk").last()

    def is_run_by(self, player_id: int | None) -> bool:
        return bool(player_id) and self.teachers.filter(player=player_id).exists()

    @transaction.atomic
    def add_members(self, listed: Sequence[str]) -> list["Member"]:
        """Add the names that are not on the roster yet, and return the members of all of them."""
        Club.lock(self.pk)
        members = list(self.members.all())
        new = names.new_among(listed, (each.name for each in members))
        if len(members) + len(new) > MAX_MEMBERS:
            raise Conflict(_("A club has at most 200 members."))
        taken, asked = names.Taken(each.name for each in members), set(map(str.casefold, listed))
        added = Member.objects.bulk_create(Member(club=self, name=taken.add(name)) for name in new)
        return [each for each in members if each.name.casefold() in asked] + added

    def lend_code(self, meeting: Tournament) -> None:
        """Give a meeting the club's code, unless it is in use. The caller saves the meeting.

        The code works only while a meeting is open, so that guessing it seldom leads to the names.
        """
        if not is_code_in_use(self.code):
            meeting.code = self.code


class Teacher(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="teachers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="teaches_once")]

    def __str__(self) -> str:
        return f"teacher {self.pk}"


class Member(models.Model):
    """A row of the roster. It is no player: a browser claims it for one meeting."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    name = models.CharField(max_length=NICKNAME_LENGTH)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"member {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("club-member", args=[self.club_id, self.pk])
