"""The development server: daphne's `runserver`, restarted by an edit to any of the site's files."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from daphne.management.commands import runserver
from django.conf import settings
from django.core.management import CommandError
from django.dispatch import receiver
from django.utils import autoreload

from config import startup
from games import translations
from games.ops import database


class Command(runserver.Command):  # type: ignore[misc]
    def inner_run(self, *args: Any, **options: Any) -> None:
        """Rebuild the bundles and migrate SQLite before each start."""
        self._build_assets()
        try:
            with startup.single_site_lock():
                database.prepare_database(migrate_sqlite=True)
                super().inner_run(*args, **options)
        except CommandError as error:
            self.stderr.write(f"Error: {error}")

    def _build_assets(self) -> None:
        root, npm = settings.ASSETS_DIR, shutil.which("npm")
        if not (npm and (root / "package.json").exists()):
            self.stderr.write("Edits to scripts and stylesheets need npm, and a checkout.")
            return
        if not (root / "node_modules").exists():
            subprocess.run([npm, "ci"], cwd=root, check=False)
        subprocess.run([npm, "run", "--silent", "build"], cwd=root, check=False)


@receiver(autoreload.autoreload_started)
def _watch_sources(sender: autoreload.BaseReloader, **kwargs: Any) -> None:
    sender.watch_dir(translations.SOURCES, "**/*.po")
    sender.watch_dir(settings.ASSETS_DIR / "config", "esbuild.js")
    for folder in ("css", "images", "js", "wasm"):
        sender.watch_dir(settings.ASSETS_DIR / "static" / folder, "**/*")


@receiver(autoreload.file_changed)
def _restart_for_a_template(file_path: Path, **kwargs: Any) -> None:
    """Restart, because the presenters cache rendered templates and Django only resets loaders."""
    if file_path.suffix == ".html":
        autoreload.trigger_reload(str(file_path))
