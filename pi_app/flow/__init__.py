"""Where the players are, and what a button means there."""
