"""What to send next, when, and what each failure means."""
