"""The frozen values that cross the flow's edge: commands in; views, cues and effects out."""
