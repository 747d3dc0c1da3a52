"""Typed values for what people are shown. The chat, the pages and the pictures lay them out."""
