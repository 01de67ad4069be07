"""The real settings, pointed at a scratch folder and away from any database of the developer's."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name in ("DATABASE_URL", "REDIS_URL") or (name.startswith("DARA_") and "CACHE" not in name):
        del os.environ[name]
os.environ["DARA_DATA_DIR"] = tempfile.mkdtemp(prefix="dara-tests-")
atexit.register(shutil.rmtree, os.environ["DARA_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

DARA_RATE_LIMITS = False  # The tests of the limits turn them on.
