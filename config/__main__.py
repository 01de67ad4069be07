"""Makes `python -m config` run the `dara` command."""

from config.cli import main

main(prog_name="dara")
