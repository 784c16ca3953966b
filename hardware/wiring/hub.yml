# Six seats on an Arduino Nano or Uno, joined to the Pi by USB alone.
options:
  fontname: DejaVu Sans

connectors:
  Arduino:
    type: Nano or Uno (chip port, printed name)
    show_pincount: false
    pins: [5V, GND, D2, A0, D3, A1, D4, A2, D5, A3, D6, A4, D7, A5, D8, D9, D10, D11, D12, D13]
    pinlabels: [
      VCC, ground, PD2, PC0, PD3, PC1, PD4, PC2,
      PD5, PC3, PD6, PC4, PD7, PC5, PB0, PB1,
      PB2, PB3, PB4, PB5,
    ]
    notes: |
      Only the USB lead goes to the Pi.
      The hub works at 5 V: give it its own
      breadboard and its own rails.
  Rails:
    type: Breadboard power rails
    show_pincount: false
    pinlabels: [5 V, GND]
    notes: |
      The lamps' 5 V goes through a 250 mA resettable fuse.
      Current, with everything pressed and lit:
      Pull-ups: 12 × 0.5 mA = 6 mA
      Lamp pins: 6 × 1.3 mA = 8 mA
      Lamps: 6 × 20 mA = 120 mA
      With the board, about 170 mA of USB's 500 mA
  Filters:
    type: One for each button (see seat.svg)
    show_pincount: false
    pinlabels: [
      Seat 1 MATCH, Seat 1 NADA, Seat 2 MATCH, Seat 2 NADA,
      Seat 3 MATCH, Seat 3 NADA, Seat 4 MATCH, Seat 4 NADA,
      Seat 5 MATCH, Seat 5 NADA, Seat 6 MATCH, Seat 6 NADA,
    ]
    notes: |
      Each has a 10 kΩ pull-up to 5 V,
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
    colors: [RD, BK]
  Buttons:
    category: bundle
    show_name: false
    wirecount: 12
    colors: [GN, BU, GN, BU, GN, BU, GN, BU, GN, BU, GN, BU]
  Lamps:
    category: bundle
    show_name: false
    wirecount: 6
    colors: [YE]

connections:
  - - Arduino: [5V, GND]
    - Power: [1-2]
    - Rails: [1-2]
  - - Arduino: [D2, A0, D3, A1, D4, A2, D5, A3, D6, A4, D7, A5]
    - Buttons: [1-12]
    - Filters: [1-12]
  - - Arduino: [D8, D9, D10, D11, D12, D13]
    - Lamps: [1-6]
    - ULN2803A: [1-6]
