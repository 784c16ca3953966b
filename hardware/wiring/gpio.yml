# Buzzers on the Pi's own header. For four players, leave out seats 5 and 6.
options:
  fontname: DejaVu Sans

connectors:
  Pi:
    type: Pi 4 or 5 (GPIO number, header pin)
    show_pincount: false
    pins: [1, 2, 6, 11, 13, 16, 18, 29, 31, 35, 37, 38, 40, 26, 24, 7, 15, 22, 32, 33, 36, 12]
    pinlabels: [
      3.3 V, 5 V, GND, GPIO17, GPIO27, GPIO23, GPIO24, GPIO5,
      GPIO6, GPIO19, GPIO26, GPIO20, GPIO21, GPIO7, GPIO8, GPIO4,
      GPIO22, GPIO25, GPIO12, GPIO13, GPIO16, GPIO18,
    ]
    notes: |
      Header pin 1 is at the end far from the
      USB sockets, in the inner row. Odd pins
      are in the inner row, even in the outer.
      Never let 5 V touch a GPIO pin.
  Rails:
    type: Breadboard power rails
    show_pincount: false
    pinlabels: [3.3 V, 5 V, GND]
    notes: |
      5 V goes through a 250 mA resettable fuse.
      Current, with everything pressed and lit:
      3.3 V rail: 13 × 0.3 mA = 4 mA
      Lamp pins: 6 × 0.7 mA = 4 mA (limit 50 mA)
      5 V rail: 6 × 20 mA = 120 mA
  Filters:
    type: One for each button (see seat.svg)
    show_pincount: false
    pinlabels: [
      Seat 1 MATCH, Seat 1 NADA, Seat 2 MATCH, Seat 2 NADA,
      Seat 3 MATCH, Seat 3 NADA, Seat 4 MATCH, Seat 4 NADA,
      Seat 5 MATCH, Seat 5 NADA, Seat 6 MATCH, Seat 6 NADA,
      Console,
    ]
    notes: |
      Each has a 10 kΩ pull-up to 3.3 V,
      10 nF to GND, and 1 kΩ on to the button.
  ULN2803A:
    type: Lamp driver, 18-pin DIP
    show_pincount: false
    pinlabels: [Seat 1 lamp, Seat 2 lamp, Seat 3 lamp, Seat 4 lamp, Seat 5 lamp, Seat 6 lamp]
    notes: |
      Pins 1 to 6 switch pins 18 to 13, which go
      to the lamps' minus tabs. Pin 9 goes to GND.
      Pins 7, 8, 10, 11 and 12 stay free.

cables:
  Power:
    category: bundle
    show_name: false
    colors: [OG, RD, BK]
  Buttons:
    category: bundle
    show_name: false
    wirecount: 13
    colors: [GN, BU, GN, BU, GN, BU, GN, BU, GN, BU, GN, BU, VT]
  Lamps:
    category: bundle
    show_name: false
    wirecount: 6
    colors: [YE]

connections:
  - - Pi: [1, 2, 6]
    - Power: [1-3]
    - Rails: [1-3]
  - - Pi: [11, 13, 16, 18, 29, 31, 35, 37, 38, 40, 26, 24, 7]
    - Buttons: [1-13]
    - Filters: [1-13]
  - - Pi: [15, 22, 32, 33, 36, 12]
    - Lamps: [1-6]
    - ULN2803A: [1-6]
