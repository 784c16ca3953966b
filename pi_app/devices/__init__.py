"""Cameras, buzzers and lamps, one file a device."""
