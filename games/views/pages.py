"""The rules page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.presenters.diagrams import DIAGRAMS
from games.presenters.setup import present_rules_form
from games.presenters.strength import going_first_score, ladder_scores


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html", rules_context())


def rules_context() -> dict[str, object]:
    return {
        "diagrams": DIAGRAMS,
        "house_rules": present_rules_form({}),
        "ladder_scores": ladder_scores(),
        "going_first": going_first_score(),
    }
