"""Tables: filling them, playing at them, and looking back afterwards."""
