"""Searching a model, with rules of your own too."""
