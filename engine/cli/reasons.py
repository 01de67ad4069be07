"""The command that measures a review's reasons. Heavy imports wait until it runs."""

from contextlib import closing

import click

from engine.cli.shared import plain_errors, rules_option, seed_option, threads_option
from engine.rules import Rules


@click.command()
@click.option("--games", type=click.IntRange(1, 10**6), default=200, show_default=True)
@rules_option
@seed_option
@threads_option
@plain_errors()
def reasons(games: int, rules: str, seed: int, threads: int) -> None:
    """Review games between levels, count the reasons given, and check each with the rules.

    Fails if any claim is not confirmed.
    """
    from tqdm import tqdm

    from engine.lab.reasons.survey import Survey, seeded_reviews

    rule_set, survey = Rules.parse(rules), Survey()
    try:
        with closing(seeded_reviews(rule_set, range(seed, seed + games), threads)) as reviews:
            for review in tqdm(reviews, total=games, unit="game", disable=None, leave=False):
                survey.add(review)
    finally:  # Report the games already reviewed, even after Ctrl-C.
        if survey.games:
            click.echo("\n".join(survey.report()))
    if survey.unfounded:
        raise click.ClickException("the rules do not confirm every claim")
