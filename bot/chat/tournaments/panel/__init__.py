"""The organiser's private panel: one message, with many pages."""
