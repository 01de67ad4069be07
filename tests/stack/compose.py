"""Runs docker-compose.yml's own commands, environment and health checks, without containers.

Only host names, ports and paths are rewritten. Each web and worker gets a loopback address of its
own, as it would a container's, so that the proxy finds and balances them by name.
"""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from graphlib import TopologicalSorter
from pathlib import Path

import psutil
import pytest
import yaml

from tests.harness.processes import ROOT, Process, free_port
from tests.harness.services import find_program
from tests.harness.waiting import wait_for
from tests.stack.names import name_server

LOOPBACK = "127.0.0.1"
REPLICAS = {"web": ["127.0.0.2", "127.0.0.3"], "worker": ["127.0.0.4", "127.0.0.5"]}
FIRST_WORDS = {
    "web": "Dara is ready",
    "worker": "the computer is ready",
    "redis": "Ready to accept connections",
    "postgres": "ready to accept connections",
    "proxy": "serving initial configuration",
}
CHECKOUT = {"PATH": str(Path(sys.executable).parent), "PYTHONPATH": str(ROOT)}


def read_services(**variables):
    def substitute(match):
        name, operator, text = match.groups()
        if not name:
            return "$"
        given = variables.get(name, "")
        return (given or text) if operator == "-" else (given and text)

    def interpolate(value):
        if isinstance(value, dict):
            return {key: interpolate(each) for key, each in value.items()}
        if isinstance(value, list):
            return [interpolate(each) for each in value]
        pattern = r"\$\$|\$\{(\w+):([-+])(.*?)\}"
        return re.sub(pattern, substitute, value) if isinstance(value, str) else value

    def read(path):
        return interpolate(yaml.safe_load((ROOT / path).read_text())["services"])

    def extended(service):
        base = service.pop("extends", None)
        return read(base["file"])[base["service"]] | service if base else service

    return {name: extended(service) for name, service in read("docker-compose.yml").items()}


class Container(Process):
    def __init__(self, name, address, command, health_check, log, **options):
        super().__init__(command, log, FIRST_WORDS.get(name), **options)
        self.name, self.address, self.health_check = name, address, health_check
        self.earlier_output = ""

    @property
    def is_running(self):
        return self.popen is not None and self.popen.poll() is None

    def is_healthy(self):
        assert self.is_running, self.output()
        check = subprocess.run(self.health_check, env=self.options["env"], capture_output=True)
        return check.returncode == 0

    def start(self):
        if self.popen:
            self.earlier_output += self.output()
        return super().start()

    def stop(self, how=signal.SIGKILL):
        """SIGKILL takes every process of a container, though PostgreSQL's leave their group."""
        children = []
        if self.is_running and how == signal.SIGKILL:
            children = psutil.Process(self.popen.pid).children(recursive=True)
        super().stop(how)
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()


class Stack:
    def __init__(self, folder, cleanup, image, variables):
        self.folder, self._cleanup, self._image = folder, cleanup, image
        self.ports = {port: free_port() for port in ("8000", "9100", "5432", "6379", "80", "443")}
        self.url = f"http://{LOOPBACK}:{self.ports['8000']}"
        self.services = read_services(**variables)
        self.containers = {}
        self._resolver = cleanup.enter_context(name_server(self._webs_addresses))

    def up(self):
        needs = {name: each.get("depends_on", {}) for name, each in self.services.items()}
        for name in TopologicalSorter(needs).static_order():
            if self.services[name]["restart"] == "no":
                done = self.run(name)
                assert done.returncode == 0, done.stderr
                continue
            self.containers[name] = [
                self._container(name, address) for address in REPLICAS.get(name, [LOOPBACK])
            ]
            for container in self.containers[name]:
                self._cleanup.callback(container.stop, signal.SIGINT)
                container.start()
                wait_for(container.is_healthy, f"{name} to be healthy")

    def run(self, name, *command, **options):
        """As `docker compose run`."""
        command = command or self._rewritten(self.services[name]["command"], name, LOOPBACK)
        env = self.environment(name)
        return subprocess.run(command, env=env, cwd=self.folder, capture_output=True, **options)

    def environment(self, name, address=LOOPBACK):
        given = {"DARA_DATA_DIR": "/var/lib/dara", **self.services[name].get("environment", {})}
        values = self._rewritten(given.values(), name, address)
        kept = {
            k: v for k, v in os.environ.items() if k in ("HOME", "DARA_CACHE_DIR", "XDG_CACHE_HOME")
        }
        path = os.pathsep.join([self._image["PATH"], _postgres_programs(), os.environ["PATH"]])
        return {**kept, **self._image, "PATH": path, **dict(zip(given, values, strict=True))}

    def url_of(self, container, port="8000"):
        return f"http://{container.address}:{self.ports[port]}"

    def _webs_addresses(self):
        return [web.address for web in self.containers["web"] if web.is_running]

    def _container(self, name, address):
        service = self.services[name]
        command = self._rewritten(service["command"], name, address)
        check = self._rewritten(service["healthcheck"]["test"][1:], name, address)
        options = {"env": self.environment(name, address), "cwd": self.folder}
        if name == "redis":
            command += ["--bind", LOOPBACK]
        elif name == "postgres":
            command += ["-h", LOOPBACK, "-p", self.ports["5432"], "-k", ""]
            self._set_up_postgres(options)
        elif name == "proxy":
            self._write_caddyfile()
            options["env"] |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        log = self.folder / f"{name}-{address}.log"
        return Container(name, address, command, check, log, **options)

    def _rewritten(self, words, name, address):
        swaps = {"0.0.0.0": address, LOOPBACK: address, "@postgres.:": f"@{LOOPBACK}:"}
        swaps |= {"@database": address, "//redis.:": f"//{LOOPBACK}:", **self.ports}
        del swaps["80"], swaps["443"]
        for volume in self.services[name].get("volumes", ()):
            source, target = volume.split(":")[:2]
            swaps[target] = self.folder / Path(source).name
            if not source.startswith("."):
                swaps[target].mkdir(exist_ok=True)
        pattern = "|".join(rf"\b{old}\b" if old.isdigit() else re.escape(old) for old in swaps)
        return [re.sub(pattern, lambda match: str(swaps[match[0]]), word) for word in words]

    def _set_up_postgres(self, options):
        """What the image does at its first start."""
        env = options["env"]
        scratch = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="dara-")))
        password = shutil.copy(env["POSTGRES_PASSWORD_FILE"], scratch)
        env |= {"PGDATA": str(scratch / "data"), "LC_ALL": "C"}
        options["cwd"] = scratch
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(scratch, "nobody")
            options["user"] = "nobody"
        user, create = env["POSTGRES_USER"], f"CREATE DATABASE {env['POSTGRES_DB']}\n".encode()
        initdb = ["initdb", "-U", user, "--pwfile", password, "-A", "scram-sha-256", "-E", "UTF8"]
        subprocess.run([*initdb, "--no-sync"], check=True, capture_output=True, **options)
        single = ["postgres", "--single", "-F", "postgres"]
        subprocess.run(single, input=create, check=True, capture_output=True, **options)

    def _write_caddyfile(self):
        local = (
            f"admin off\ndefault_bind {LOOPBACK}\nlocal_certs\nskip_install_trust\n"
            f"http_port {self.ports['80']}\nhttps_port {self.ports['443']}"
        )
        text = (
            (ROOT / "config/deploy/Caddyfile").read_text().replace("8000", str(self.ports["8000"]))
        )
        text = text.replace("admin off", local)
        text = text.replace("name web.", f"name web.\nresolvers udp/{self._resolver}")
        (self.folder / "Caddyfile").write_text(text)


@contextmanager
def running(folder, image=CHECKOUT, **variables):
    """`image` is the environment in which `dara` and `python` are found."""
    for program in ("caddy", "redis-server", "wget"):
        find_program([program], program)
    try:
        socket.create_server((REPLICAS["web"][0], 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    with ExitStack() as cleanup:
        stack = Stack(folder, cleanup, image, variables)
        stack.up()
        yield stack


def _postgres_programs():
    debian_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return str(Path(find_program(["initdb"], "postgresql", debian_folders)).parent)
