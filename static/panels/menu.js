// What the hero could do next, best first, and what is withheld from it and why.

import { el } from "../dom.js";
import { capital } from "../words.js";
import { order } from "./orders.js";
import { part } from "./parts.js";

export function menu({ picture, replay }) {
  const offered = ({ id, label, why }) => {
    const attributes = { disabled: Boolean(replay), onclick: () => order({ option: id }) };
    return el("li.choice", el("button", attributes, el("span", capital(label)), el("small", why)));
  };
  const withheld = ({ label, reason, until }) =>
    el(
      "li.withheld",
      el("span", capital(label)),
      el("small", capital(reason), until && el("span.muted", ` · until ${until}`)),
    );
  return el(
    "div.halves",
    part(replay ? "On the menu" : "On the menu · pick one to order it", picture.menu.map(offered)),
    part("Withheld, and why", picture.withheld.map(withheld), "Nothing is withheld."),
  );
}
