"""What each command and button does: a call to a service, and a short answer."""
