"""Playing Liar's Dice."""
