"""The URL of the health check."""

from django.urls import path

from games.ops import health

urlpatterns = [path("healthz", health.healthz, name="healthz")]
