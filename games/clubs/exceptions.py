from http import HTTPStatus

from django.utils.translation import gettext_lazy as _

from games.exceptions import Refusal


class NoSuchClub(Refusal):
    status = HTTPStatus.NOT_FOUND

    def __init__(self) -> None:
        super().__init__(
            _("There is no club at this address. It was deleted, or the link is not whole.")
        )
