"""Reads the browser and system from a User-Agent, so that people can tell their devices apart."""

import re

import ua_parser

from games.models.player import KIND_LENGTH

_MAX_USER_AGENT = 500  # The parser tries hundreds of patterns on whatever it is given.
_INSIDE_AN_APP = re.compile(
    "WebView|Facebook|Instagram|WhatsApp|Snapchat|TikTok|Twitter|LINE|WeChat"
)


def is_inside_an_app(user_agent: str) -> bool:
    """Return whether this is an in-app browser, whose cookies are separate and easily lost."""
    return bool(_INSIDE_AN_APP.search(kind_of(user_agent)["browser"]))


def kind_of(user_agent: str) -> dict[str, str]:
    """Return a device's `browser` and `system`: names only, with no version or model."""
    text = "".join(filter(str.isprintable, user_agent[:_MAX_USER_AGENT]))
    found = {"browser": ua_parser.parse_user_agent(text), "system": ua_parser.parse_os(text)}
    return {field: each.family[:KIND_LENGTH] if each else "" for field, each in found.items()}
