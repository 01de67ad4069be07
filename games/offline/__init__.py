"""Playing with no connection: what a device is given beforehand, and what it sends back."""
