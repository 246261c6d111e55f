// Trading as the hero: the offers that are open to it, and one of its own.

import { icon } from "../art/gallery.js";
import { el } from "../dom.js";
import { spoken } from "../words.js";
import { order } from "./orders.js";
import { part } from "./parts.js";

const REACH = 3;

const command = (line) => order({ commands: [line], replace: true });
const wares = (items) =>
  Object.entries(items).map(([item, count]) => el("span.ware", icon(item), `${count} ${spoken(item)}`));

function offer({ who, give, want }) {
  return el(
    "li.offer",
    el("span", el("b", who), " offers ", wares(give), " for ", wares(want)),
    el(
      "span",
      el("button.prime", { onclick: () => command(`accept ${who}`) }, "Accept"),
      el("button", { onclick: () => command(`decline ${who}`) }, "Decline"),
    ),
  );
}

function neighbour({ name, kind, steps }) {
  const walk = () => order({ intents: [{ verb: kind === "player" ? "go" : "talk", noun: name }], replace: true });
  const where = steps <= REACH ? "near enough to trade" : `${steps} steps away`;
  return el(
    "li.offer",
    el("span", el("b", name), el("span.muted", ` ${kind}, ${where}`)),
    el("button", { onclick: walk }, kind === "player" ? "Walk over" : "Talk"),
  );
}

/** Text boxes with suggestions, since a list whose entries come and go would change the choice under the user. */
function form(people, inventory) {
  const box = (name, label, suggestions, usual) => [
    el("input", { name, "aria-label": label, placeholder: usual ?? label, list: `${name}-list`, required: !usual }),
    el(
      "datalist",
      { id: `${name}-list` },
      suggestions.map((value) => el("option", { value })),
    ),
  ];
  const number = (name, label) =>
    el("input", { name, "aria-label": label, type: "number", min: 1, max: 999, value: 1, required: true });
  const onsubmit = (event) => {
    event.preventDefault();
    const { who, giving, give, wanting, want } = Object.fromEntries(new FormData(event.target));
    command(`offer ${who || event.target.who.placeholder} ${giving} ${give} for ${wanting} ${want}`);
  };
  return el(
    "form.deal",
    { onsubmit, autocomplete: "off" },
    [
      el("span", "To"),
      el(
        "div.two",
        box(
          "who",
          "Whom",
          people.map(({ name }) => name),
          people[0]?.name,
        ),
      ),
    ],
    [
      el("span", "Give"),
      number("giving", "How many to give"),
      box("give", "What to give", Object.keys(inventory).map(spoken)),
    ],
    [el("span", "For"), number("wanting", "How many to ask"), box("want", "What to ask", [])],
    el("button.prime", "Make the offer"),
  );
}

export function barter({ picture: { view, inventory } }) {
  const away = ({ at }) => Math.max(...at.map((value, axis) => Math.abs(value - view.you.at[axis])));
  const people = Object.values(view.beings)
    .filter(({ name }) => name)
    .map((being) => ({ ...being, steps: away(being) }));
  people.sort((a, b) => a.steps - b.steps);
  return [
    el("section", el("h3", "Make an offer"), form(people, inventory)),
    part("Offers to the hero", view.offers.map(offer), "None is open."),
    part("In sight", people.map(neighbour), "Nobody to trade with."),
  ];
}
