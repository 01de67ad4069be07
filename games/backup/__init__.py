"""One file that holds a whole site, whichever database it came from or goes to."""

from games.backup.archive import BackupError, is_backup
from games.backup.restore import restore
from games.backup.save import save

__all__ = ["BackupError", "is_backup", "restore", "save"]
