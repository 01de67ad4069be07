"""Runs a function in a child process, for work that the GIL would limit to one core.

`multiprocessing` would run the caller's script again in each child, import from the current folder,
and let Ctrl-C reach a child that is still starting.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

Argument = TypeVar("Argument")
Result = TypeVar("Result")


@contextmanager
def in_a_process(function: Callable[[Argument], Result]) -> Iterator[Callable[[Argument], Result]]:
    """Yield a proxy that calls `function` in a child process, which is killed on exit.

    The proxy is not thread-safe. It raises `ChildProcessError` once the process is dead.
    """
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Only the parent handles Ctrl-C.
    )
    requests, replies = process.stdin, process.stdout
    assert requests
    assert replies

    def call(argument: Argument) -> Result:
        try:
            pickle.dump(partial(function, argument), requests)
            requests.flush()
            reply: Result | Exception = pickle.load(replies)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise ChildProcessError from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    try:
        yield call
    finally:
        process.kill()
        process.wait()
        replies.close()
        with suppress(OSError):
            requests.close()


def _answer(request: Callable[[], Any]) -> None:
    try:
        reply = pickle.dumps(request())
    except Exception as error:
        reply = pickle.dumps(error)
    sys.stdout.buffer.write(reply)
    sys.stdout.buffer.flush()


def _serve() -> None:
    """Run requests in a thread and keep reading stdin, so as to exit as soon as the parent does."""
    worker = ThreadPoolExecutor(1)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            worker.submit(_answer, pickle.load(sys.stdin.buffer))
    os._exit(0)


if __name__ == "__main__":
    _serve()
