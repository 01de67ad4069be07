"""The `replay` command."""

import click

from engine.records import MAX_RECORD_BYTES, RecordError, read_record, write_record
from engine.rules.errors import quoted

MAX_NOTES = 10


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
def replay(file: str) -> None:
    """Check a game record and print it in standard form.

    FILE is the record, or - for standard input.
    """
    try:
        with click.open_file(file, "rb") as stream:
            # One byte over the limit is enough to refuse a stream that never ends.
            record = read_record(stream.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise click.FileError(file, error.strerror) from None
    except RecordError as error:
        raise click.ClickException(str(error)) from None
    for line, text in record.skipped[:MAX_NOTES]:
        click.echo(f"line {line}: left out {quoted(text)} as a title or a note", err=True)
    if more := len(record.skipped[MAX_NOTES:]):
        click.echo(f"and {more} more", err=True)
    # As bytes: a record is UTF-8 whatever the terminal's locale.
    click.echo(write_record(record).encode(), nl=False)
