"""The kit's wiring, in BCM numbers. Lamps sit on pins that are pulled low while the Pi boots."""

# MATCH, NADA and lamp of each seat. Seat 6 borrows SPI's chip selects, so SPI stays off.
SEATS = ((17, 27, 22), (23, 24, 25), (5, 6, 12), (19, 26, 13), (20, 21, 16), (7, 8, 18))
CONSOLE = 4
# Held low. The header has eight grounds, and four seats wired straight to it leave none for the console.
SPARE_GROUND = 10
