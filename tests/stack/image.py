"""`make check-image`: the Dockerfile's steps in a clean folder, then the stack on what they built.

It needs a package index and some minutes, so it is no part of `make test`. What it cannot do
without a container engine is pull the base images and change user.
"""

import os
import re
import shutil
import ssl
import subprocess
import tempfile
import urllib.request
from pathlib import Path

import click

from tests.harness.client import Person
from tests.harness.processes import ROOT, free_port
from tests.harness.waiting import wait_for
from tests.stack import compose

_IMAGE_PATHS = re.compile(r"/src\b|/opt/dara\b|/var/cache/dara\b")


def instructions():
    text = re.sub(r"\\\n", " ", (ROOT / "Dockerfile").read_text())
    return [line.split(maxsplit=1) for line in text.splitlines() if line[:1].isalpha()]


def build(root):
    """Runs the stages up to the last, which only copies; returns the image's environment."""
    env, here = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}, root
    steps = instructions()
    last_stage = max(index for index, (verb, _) in enumerate(steps) if verb == "FROM")
    for verb, text in steps[:last_stage]:
        click.echo(f"{verb} {' '.join(text.split())}")
        text = _IMAGE_PATHS.sub(lambda match: f"{root}{match[0]}", text)
        if verb == "ENV":
            env |= dict(pair.split("=") for pair in text.replace("$PATH", env["PATH"]).split())
        elif verb == "WORKDIR":
            (here := Path(text)).mkdir()
        elif verb == "COPY":
            *sources, target = text.split()
            for source in sources:
                if (ROOT / source).is_dir():
                    ignored = shutil.ignore_patterns("__pycache__")
                    shutil.copytree(ROOT / source, here / target, ignore=ignored)
                else:
                    shutil.copy(ROOT / source, here / target)
        elif verb == "RUN":
            subprocess.run(text, shell=True, check=True, cwd=here, env=env, stdout=subprocess.PIPE)
    shutil.rmtree(here)
    return {"PATH": f"{root}/opt/dara/bin", "DARA_CACHE_DIR": env["DARA_CACHE_DIR"]}


def check_http(folder, image):
    ready = sorted(Path(image["DARA_CACHE_DIR"]).rglob("*"))
    with compose.running(folder, image) as stack:
        player = Person(stack)
        assert player.play_out(player.new_game("novice"))["result"]
        for path in ("/rules", "/learn", "/puzzles", "/analysis"):
            assert player.get(path).status == 200, path
        backup = stack.run("migrate", "dara", "backup", "-", check=True).stdout
    assert sorted(Path(image["DARA_CACHE_DIR"]).rglob("*")) == ready, "the image was not ready"
    return player, backup


def check_https(folder, image, earlier_player, backup):
    """A new site, restored from the first one's backup. Caddy signs its own certificate."""
    address = f"https://localhost:{free_port()}"
    with compose.running(folder, image, DARA_URL=f"{address}/") as stack:
        stack.run("migrate", "dara", "restore", "-", input=backup, check=True)
        authority = folder / "caddy/pki/authorities/local/root.crt"
        wait_for(lambda: any(folder.glob("caddy/certificates/**/*.crt")), "the certificate")
        secure = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=authority))
        opener = urllib.request.build_opener(secure, urllib.request.ProxyHandler({}))
        opener.addheaders = [("Cookie", f"sessionid={earlier_player.cookies['sessionid']}")]
        with opener.open(f"{stack.url}/games") as response:
            assert response.url == f"{address}/games"
            assert "max-age" in response.headers["Strict-Transport-Security"]
            assert b'href="/g/' in response.read()
        with opener.open(address) as response:
            assert "Secure" in response.headers["Set-Cookie"]


@click.command()
def main():
    if program := shutil.which("docker-compose"):
        for url in ("", "https://dara.example.org"):
            env = {**os.environ, "DARA_URL": url}
            subprocess.run([program, "config", "--quiet"], check=True, cwd=ROOT, env=env)
    click.echo("docker-compose accepts the file" if program else "docker-compose is not installed")
    with tempfile.TemporaryDirectory(prefix="dara-image-") as scratch:
        root, first, second = (Path(scratch, name) for name in ("root", "first", "second"))
        for folder in (root, first, second):
            folder.mkdir()
        image = build(root)
        player, backup = check_http(first, image)
        click.echo("The stack plays a game on the installed package")
        check_https(second, image, player, backup)
        click.echo("Its backup restores into a new stack, which serves it by HTTPS")


if __name__ == "__main__":
    main()
