from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def sends_notifications() -> bool:
    return bool(settings.DARA_PUSH)
