# One seat, from the board's pins to the pod. The console button is the MATCH line alone.
options:
  fontname: DejaVu Sans

connectors:
  Board:
    type: Pi or hub
    show_pincount: false
    pinlabels: [lamp pin, 5 V, MATCH pin, GND, NADA pin]
    notes: |
      Which pins: see
      header.svg or hub.svg.
  MATCH filter: &filter
    type: On the breadboard
    show_pincount: false
    pinlabels: [1 kΩ in line]
    notes: |
      From the board's side of the 1 kΩ:
      10 kΩ pull-up to 3.3 V (hub: 5 V),
      and 10 nF to GND.
  NADA filter: *filter
  ULN2803A:
    type: One channel a seat
    show_pincount: false
    pinlabels: [in to out]
    notes: |
      Seat 1: in at pin 1, out at pin 18.
      Seat 2: 2 and 17, and so on.
  Fuse:
    type: One for all seats
    show_pincount: false
    pinlabels: [250 mA resettable]
  Terminals:
    type: Screw terminals
    show_pincount: false
    pinlabels: [lamp −, lamp +, MATCH, GND, NADA]
  Pod:
    type: Tabs on the two buttons
    show_pincount: false
    pinlabels: [lamp −, lamp +, MATCH NO, MATCH COM, NADA COM, NADA NO]
    notes: |
      The lamp is MATCH's 5 V LED.
      The NC tabs stay free.

cables:
  Lead:
    type: Stranded network cable
    length: 1.5
    show_wirecount: false
    colors: [WHOG, OG, GN, WHGN, WHBU, BU]
    notes: |
      Each button shares a twisted pair
      with GND. The brown pair is spare.

connections:
  - [Board: 1, "--", ULN2803A: 1, "--", Terminals: 1]
  - [Board: 2, "--", Fuse: 1, "--", Terminals: 2]
  - [Board: 3, "--", MATCH filter: 1, "--", Terminals: 3]
  - [Board: 4, "--", Terminals: 4]
  - [Board: 5, "--", NADA filter: 1, "--", Terminals: 5]
  - - Terminals: [1, 2, 3, 4, 4, 5]
    - Lead: [1-6]
    - Pod: [1-6]
