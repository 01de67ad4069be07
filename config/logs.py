"""Log formatting and filtering: one line for each event, with secrets removed."""

import logging
import re
import traceback
from collections.abc import Iterable
from http import HTTPStatus
from pathlib import PurePath

from redis import RedisError

MAX_LINE = 4000

_FRAMES = 8
_CLIENT_ERROR_LOGGERS = "django.security."  # These report a wrong Host or an oversized form.
_SHORTEST_SECRET = 8  # Hiding a password such as "dara" would garble every line, and give it away.
_PASSWORD_IN_URL = re.compile(r"(://[^/:@\s]*:)[^/\s]+@")
# PostgreSQL repeats a refused row's values, which may be a session's key.
_ROW_VALUES = re.compile(r"\nDETAIL: .*", re.DOTALL)


class OneLineFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str | None] = ()) -> None:
        super().__init__(datefmt="%Y-%m-%dT%H:%M:%S%z")
        self._secrets = [text for text in secrets if text and len(text) >= _SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        line = f"{record.levelname} {record.name} {_ROW_VALUES.sub('', record.getMessage())}"
        if (
            record.exc_info
            and record.exc_info[1]
            and not record.name.startswith(_CLIENT_ERROR_LOGGERS)
        ):
            line += _describe(record.exc_info[1])
        for secret in self._secrets:
            line = line.replace(secret, "***")
        line = _PASSWORD_IN_URL.sub(r"\1***@", line)[:MAX_LINE]
        escaped = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
        return f"{self.formatTime(record, self.datefmt)} {escaped}"


def should_log(record: logging.LogRecord) -> bool:
    """Drop the errors that an outage causes, since its start and end are logged once each."""
    if record.name.startswith("channels_redis") and record.exc_info:
        return not isinstance(record.exc_info[1], RedisError | OSError | RuntimeError)
    return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE


def _describe(error: BaseException) -> str:
    """Format a traceback on one line: the innermost frames first, then the error's causes."""
    parts: list[str] = []
    cause: BaseException | None = error
    while cause and len(parts) < 3:
        frames = list(traceback.walk_tb(cause.__traceback__))[::-1][:_FRAMES]
        places = " < ".join(
            f"{'/'.join(PurePath(frame.f_code.co_filename).parts[-2:])}:{number}"
            for frame, number in frames
        )
        text = _ROW_VALUES.sub("", str(cause))[:500]
        parts.append(f"{type(cause).__name__}: {text} at {places}")
        cause = cause.__cause__
    return f" | Traceback: {' | from '.join(parts)}"
