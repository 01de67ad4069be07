"""Redis and PostgreSQL on free loopback ports, where they are installed."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.harness.processes import Process, free_port


def find_program(names, package, also_in=(), installer="apt install"):
    path = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return pytest.skip(f"{names[0]} not found: install it, as with `{installer} {package}`")


@contextmanager
def redis(folder):
    program, port = find_program(["redis-server"], "redis-server"), free_port()
    command = [program, "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", folder]
    with Process(command, folder / "redis.log", "Ready to accept connections") as server:
        server.url = f"redis://127.0.0.1:{port}/0"
        yield server


@contextmanager
def postgresql(folder):
    debian_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    programs = Path(find_program(["initdb"], "postgresql", debian_folders)).parent
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="dara-postgres-") as data:
        options = {"cwd": data, "env": {**os.environ, "LC_ALL": "C"}}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(data, "nobody")
            options["user"] = "nobody"
        initdb = [programs / "initdb", "-D", data, "-U", "dara", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        command = [programs / "postgres", "-D", data, "-h", "127.0.0.1", "-p", port, "-k", ""]
        ready = "ready to accept connections"
        with Process(command, folder / "postgres.log", ready, **options) as server:
            server.url = f"postgres://dara@127.0.0.1:{port}/postgres"
            try:
                yield server
            finally:
                server.stop(signal.SIGINT)
