"""Firefox and WebKit as they are packaged. Playwright drives only its own builds of them."""

import os
import re
import signal
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.harness.processes import ROOT, Process
from tests.harness.services import find_program
from tests.harness.waiting import wait_for


def _at_home_in(folder):
    """So that a browser leaves nothing in the developer's own profile."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "WAYLAND_"))}
    return {**inherited, "HOME": str(folder)}


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program(["firefox-esr", "firefox"], "firefox-esr")
    options.add_argument("-headless")
    program = find_program(
        ["geckodriver"], "geckodriver", [ROOT / ".ci/tools/bin"], "micromamba install"
    )
    service = webdriver.FirefoxService(program, env=_at_home_in(folder))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(folder):
    program = find_program(["WebKitWebDriver"], "webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    debian_folders = Path("/usr/lib").glob("*/webkit2gtk-4.*")
    options.binary_location = find_program(["MiniBrowser"], "webkit2gtk-driver", debian_folders)
    options.add_argument("--automation")
    # It has no headless mode. Xvfb picks a free display and writes its number to standard output.
    xvfb = [find_program(["Xvfb"], "xvfb"), "-displayfd", 1, "-screen", 0, "1366x900x24"]
    with Process(xvfb, folder / "xvfb.log", ready="\n") as screen:
        number = wait_for(lambda: re.search(r"^(\d+)\n", screen.output(), re.M), "a display")[1]
        env = {"DISPLAY": f":{number}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program, env={**_at_home_in(folder), **env})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver
        screen.stop(signal.SIGTERM)
