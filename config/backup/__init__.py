"""One file that holds a whole site, whichever database it came from or goes to."""

from config.backup.archive import BackupError, is_backup
from config.backup.restore import restore
from config.backup.save import save

__all__ = ["BackupError", "is_backup", "restore", "save"]
