"""Dice Referee. The command line and the stored formats are public; these modules are not."""
