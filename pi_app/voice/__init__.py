"""The referee's voice: engines make the sound, and the announcer chooses what is said and when."""
