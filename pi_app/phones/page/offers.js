// The controls for each thing that the table may offer. Which moves are legal comes with the offer.

import { button, die, icon, labelled, make, select } from "./parts.js";

const FACES = [1, 2, 3, 4, 5, 6];
const SLAP = 250; // ms in which a choice that has come in place of the buzzers ignores one slap too many

/** @param {Offer} offer @param {Labels} labels @param {Say} say @returns {HTMLElement} */
export function controls(offer, labels, say) {
  switch (offer.kind) {
    case "buzzers":
      return make("div", "buzzers", buzzer("match", say), buzzer("nada", say));
    case "picker":
      return make("div", "picker", ...offer.symbols.map((one) => symbol(one.face, one.shape, say)));
    case "colors":
      return colors(offer, labels, say);
    case "bids":
      return bids(offer, labels, say);
    case "next":
      return make(
        "div",
        "actions",
        button("go", () => say({ command: "NextRound" }), labels.next),
      );
    case "none":
      return make("div", "none");
  }
}

/**
 * A button that acts as the finger lands, and is told when that was.
 * @param {string} classes @param {(ms: number) => void} act @param {(Node | string)[]} children
 */
function quick(classes, act, ...children) {
  const element = make("button", classes, ...children);
  // The event's own stamp is from the touch screen, however long the page took to hear of it.
  element.onpointerdown = (event) => act(event.timeStamp);
  element.onclick = (event) => {
    if (!event.detail) act(event.timeStamp); // a keyboard's or a screen reader's
  };
  return element;
}

/** The corners beside the round one count too. @param {"match" | "nada"} which @param {Say} say */
function buzzer(which, say) {
  const cap = make("span", which, which.toUpperCase());
  /** @param {number} ms */
  function press(ms) {
    say({ command: "Touch", button: which, t: ms / 1000 });
    cap.animate({ transform: ["scale(0.93)", "none"], filter: ["brightness(1.4)", "none"] }, 200);
    navigator.vibrate?.(15);
  }
  return quick("", press, cap);
}

/** @param {string} face @param {string} shape @param {Say} say */
function symbol(face, shape, say) {
  const ready = performance.now() + SLAP;
  const picture = Object.assign(make("img", ""), { src: shape, alt: "", draggable: false });
  const element = make("button", "", shape ? picture : face);
  let landed = 0;
  element.onpointerdown = (event) => {
    landed = event.timeStamp;
  };
  element.onclick = (event) => {
    if (landed > ready || !event.detail) say({ command: "PickFace", face });
  };
  return labelled(element, face);
}

/** @param {Colors} offer @param {Labels} labels @param {Say} say */
function colors(offer, labels, say) {
  const ready = offer.chosen.length ? 0 : performance.now() + SLAP;
  const choices = /** @type {Color[]} */ (["orange", "white"]).map((color, n) => {
    const left = offer.bank ? [make("small", "", `× ${offer.bank[n]}`)] : [];
    /** @param {number} ms */
    const choose = (ms) => ms > ready && offer.more && say({ command: "ChooseColor", color });
    const choice = quick(color, choose, labels[color], ...left);
    choice.disabled = !offer.more;
    return choice;
  });
  const open = Array.from({ length: offer.more }, () => make("span", "die open"));
  const hand = make("div", "dice", ...offer.chosen.map((color) => die(0, color)), ...open);
  return make("div", "colors", ...(offer.bank ? [hand] : []), ...choices);
}

/** A count, a face, and one tap to send them. @param {Bids} offer @param {Labels} labels @param {Say} say */
function bids(offer, labels, say) {
  const liar = button("liar", () => say({ command: "CallLiar" }), labels.liar);
  const legal = new Map(offer.bids);
  if (!legal.size) return make("div", "actions", liar);

  const bid = { count: Math.min(...legal.keys()), face: 0, wild: true };
  /** @param {Partial<typeof bid>} change */
  const choose = (change) => () => {
    Object.assign(bid, change);
    update();
  };
  const counts = [...legal.keys()].map((count) => button("", choose({ count }), String(count)));
  const faces = FACES.map((face) => button("", choose({ face }), die(face)));
  const wild = button("wild", () => choose({ wild: !bid.wild })());
  const command = offer.spoken ? "CallLiar" : "PlaceBid";
  const send = button(offer.spoken ? "liar" : "go", () => say({ command, ...bid }));

  function update() {
    const open = legal.get(bid.count) ?? [];
    if (!open.includes(bid.face)) bid.face = 0;
    for (const count of counts) select(count, count.textContent === String(bid.count));
    for (const [n, face] of faces.entries()) {
      select(face, n + 1 === bid.face);
      face.disabled = !open.includes(n + 1);
    }
    wild.disabled = bid.face === 1; // a bid on ones ends the wilds by itself
    wild.replaceChildren(icon(bid.wild && !wild.disabled ? "tick" : "cross"), labels.wild);
    select(wild, bid.wild && !wild.disabled);
    send.replaceChildren(offer.spoken ? labels.liar : labels.bid);
    if (bid.face) send.append(make("span", "wager", `${bid.count} ×`, die(bid.face)));
    send.disabled = !bid.face;
  }

  update();
  return make(
    "div",
    "bids",
    labelled(make("fieldset", "counts", ...counts), labels.count),
    make("div", "faces", ...faces),
    make("div", "actions", ...(offer.wilds ? [wild] : []), ...(offer.liar ? [liar] : []), send),
  );
}
