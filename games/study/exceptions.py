from http import HTTPStatus

from django.utils.translation import gettext_lazy as _

from games.exceptions import Refusal


class EngineFailed(Refusal):
    status = HTTPStatus.SERVICE_UNAVAILABLE

    def __init__(self) -> None:
        super().__init__(_("The computer could not work this out."))
