"""Draws the state and sounds it. Decides nothing."""
