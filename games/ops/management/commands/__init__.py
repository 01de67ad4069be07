"""The commands behind `dara backup`, `restore`, `prune`, `remove` and `migrate`."""
