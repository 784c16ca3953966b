"""Playing a Nada! game."""
