"""Draws the project's own art."""
