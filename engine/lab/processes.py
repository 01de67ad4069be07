"""A pool of processes for work that the GIL would keep to one core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from ctypes import c_bool

_closing = c_bool(False)


@contextmanager
def process_pool(size: int) -> Iterator[ProcessPoolExecutor]:
    """Leaving it drops the queued work, and tells the work under way by `pool_is_closing`."""
    context = multiprocessing.get_context("spawn")  # a fork could copy another thread's held lock
    closing = context.RawValue(c_bool)  # an Event has a lock, which a killed worker might keep
    pool = ProcessPoolExecutor(size, context, _start_worker, (closing,))
    try:
        yield pool
    finally:
        closing.value = True
        pool.shutdown(cancel_futures=True)


def pool_is_closing() -> bool:
    return _closing.value


def _start_worker(closing: c_bool) -> None:
    global _closing
    _closing = closing
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
