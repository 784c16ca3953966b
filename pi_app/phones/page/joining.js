// A name and a picture, for a phone with no seat.

import { badge, button, labelled, make, select } from "./parts.js";

/** @param {Say} say */
export function joining(say) {
  const name = make("input", "");
  Object.assign(name, { maxLength: 24, required: true, dir: "auto", spellcheck: false });
  name.setAttribute("autocomplete", "given-name");
  name.enterKeyHint = "done";
  const join = make("button", "go");
  const pictures = make("div", "pictures");
  const element = make("form", "join", make("h1", "", "Dice Referee"), name, pictures, join);
  let wished = "";
  let picture = "";
  element.onsubmit = (event) => {
    event.preventDefault();
    name.blur();
    say({ command: "Sit", name: name.value, picture });
  };

  /** @param {(Badge & { taken: boolean })[]} choices @param {Labels} labels */
  function show(choices, labels) {
    const free = choices.filter((choice) => !choice.taken).map((choice) => choice.picture);
    picture = free.includes(wished) ? wished : (free[0] ?? "");
    labelled(name, labels.name).placeholder = labels.name;
    join.textContent = labels.join;
    pictures.replaceChildren(
      ...choices.map((choice) => {
        const pick = () => {
          wished = choice.picture;
          show(choices, labels);
        };
        const one = labelled(button("", pick, badge(choice)), choice.picture);
        one.disabled = choice.taken;
        select(one, choice.picture === picture);
        return one;
      }),
    );
  }

  return { element, show };
}
