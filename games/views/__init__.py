"""The core app's HTTP views, forms and middleware."""
