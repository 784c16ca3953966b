"""Phones as buzzers and private screens: the server, and the page that it serves."""
