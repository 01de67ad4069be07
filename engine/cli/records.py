"""The `replay` command."""

import click

from engine.records import MAX_FILE_BYTES, RecordError, Skipped, read_records, write_record
from engine.rules.errors import quoted

MAX_NOTES = 10


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
def replay(file: str) -> None:
    """Check game records and print them in standard form.

    FILE holds one game or several, or is - for standard input.
    """
    texts = []
    skipped: list[Skipped] = []
    try:
        with click.open_file(file, "rb") as stream:
            # Read one byte over the limit: that is enough to reject an endless stream.
            data = stream.read(MAX_FILE_BYTES + 1)
        for record in read_records(data):
            texts.append(write_record(record))
            skipped += record.skipped
    except OSError as error:
        raise click.FileError(file, error.strerror) from None
    except RecordError as error:
        raise click.ClickException(str(error)) from None
    for line, text in skipped[:MAX_NOTES]:
        click.echo(f"line {line}: left out {quoted(text)} as a title or a note", err=True)
    if more := len(skipped[MAX_NOTES:]):
        click.echo(f"and {more} more", err=True)
    # Write bytes, because a record is UTF-8 whatever the terminal's locale.
    click.echo("\n".join(texts).encode(), nl=False)
