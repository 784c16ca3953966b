"""From frames to dice, and from a run of frames to table events."""
