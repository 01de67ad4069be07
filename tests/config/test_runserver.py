import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from django.conf import settings

from tests.harness.client import Person
from tests.harness.commits import copy_checkout, edit
from tests.harness.processes import ROOT, Process, environment, free_port
from tests.harness.waiting import wait_for

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def other_static_files():
    """A folder where a site of another version keeps its files, in the cache that both use."""
    settings.STATIC_ROOT.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=settings.STATIC_ROOT.parent) as folder:
        yield Path(folder)


@pytest.fixture(scope="module")
def server(tmp_path_factory, other_static_files):
    if not (ROOT / "node_modules").is_dir():
        pytest.skip("esbuild not found: install it with `make assets`")
    folder, port = tmp_path_factory.mktemp("runserver"), free_port()
    checkout = copy_checkout(folder / "checkout")
    (checkout / "node_modules").symlink_to(ROOT / "node_modules")
    command = [sys.executable, "-u", "manage.py", "runserver", port]
    with Process(command, folder / "log", "Quit", cwd=checkout, env=environment(folder)) as process:
        process.url, process.checkout = f"http://127.0.0.1:{port}", checkout
        wait_for(lambda: served(process, "/"), "the server")
        yield process


def served(server, path):
    """The page and its static files, or nothing during a restart."""
    with suppress(OSError):
        visitor = Person(server)
        page = visitor.get(path).text
        return page + "".join(
            visitor.get(each).text for each in re.findall('"(/static/.+?)"', page)
        )
    return ""


def test_it_plays_the_computer_and_has_debug_pages(server, site):
    player = Person(server)
    game = player.new_game("novice")
    with player.socket(game) as socket:
        version = player.await_turn(game)["version"]
        assert socket.act("move", move=player.state(game)["legal"][0], version=version)[0] == 200
    assert player.await_turn(game)["version"] == version + 2
    assert "URLconf" in player.get("/nowhere").text
    assert "URLconf" not in Person(site).get("/nowhere").text


def test_it_leaves_the_static_files_of_other_sites_alone(server, other_static_files):
    assert other_static_files.is_dir()


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("games/wording.py", "Overlooks most rows", "An edit-in-python"),
        ("templates/partials/hole.html", "data-piece", "data-edit-in-html data-piece"),
        ("static/js/site/main.js", '"theme-switch"', '"edit-in-js"'),
        ("static/css/theme.css", "--sheet:", "--edit-in-css:"),
    ],
)
def test_an_edit_shows_with_no_manual_restart(server, file, old, new):
    mark = re.search(r"edit-in-\w+", new)[0]
    assert mark not in served(server, "/")
    restarts = server.output().count("reloading")
    edit(server.checkout / file, old, new)

    def has_appeared():
        if mark in served(server, "/"):
            return True
        # The reloader misses an edit that comes before its first look at the file.
        if server.output().count("reloading") == restarts:
            (server.checkout / file).touch()
        return False

    wait_for(has_appeared, "the edit")
