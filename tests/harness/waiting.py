import time


def wait_for(condition, what, timeout=60):
    """The first truthy value of `condition`. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return value
