"""Tables, their deals, and reviews of those."""
