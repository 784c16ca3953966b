"""Computer players: what they may see in, presses out."""
