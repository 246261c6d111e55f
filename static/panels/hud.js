// What lies over the world: the hero's card, its pack, and a banner for great moments.

import { icon, portrait } from "../art/gallery.js";
import { byId, el, morph } from "../dom.js";
import { capital, spoken } from "../words.js";
import { showAnswer } from "./orders.js";

const SLOTS = 8; // the pack shows at least this many
const BANNER = 3500;
const HALTS = {
  connecting: "Entering the world",
  reconnecting: "Finding the way back",
  dead: "Fallen",
  stopped: "The run has ended",
};
let celebration = { until: 0 };

function vital([name, [now, most]]) {
  const bar = el(`span.gauge.${name}`, el("i", { style: `width: ${most ? (100 * now) / most : 0}%` }));
  return el("div.vital", el("span", capital(spoken(name))), bar, el("span", `${now}/${most}`));
}

export function showHud({ picture: { name, vitals, inventory, view } }) {
  byId("card").hidden = false;
  morph(byId("card"), portrait(name), el("div", el("h2", name), Object.entries(vitals).map(vital)));
  const drawn = view.kind === "grid"; // other games have more goods than we have icons
  const slots = Object.entries(inventory).map(([item, count]) => {
    const worn = view.you?.worn?.includes(item);
    const label = `${count} ${spoken(item)}${worn ? ", worn" : ""}`;
    const attributes = { title: label, "aria-label": label, onclick: () => showAnswer({ text: label }) };
    if (!drawn) return el("li.named", attributes, icon(item), count > 1 ? label : spoken(item));
    return el(worn ? "li.worn" : "li", attributes, icon(item), count > 1 && el("b", count));
  });
  while (drawn && slots.length && slots.length < SLOTS) slots.push(el("li.empty", { "aria-hidden": "true" }));
  morph(byId("pack"), slots);
}

export function showBanner({ picture, lost, trouble }, fresh, restarted) {
  const milestone = fresh.findLast(({ kind }) => kind === "milestone");
  if (milestone || restarted)
    celebration = { text: milestone && capital(spoken(milestone.text)), until: milestone ? Date.now() + BANNER : 0 };
  const halt = HALTS[picture?.status] ?? (picture?.host?.paused && "The world is paused");
  const [small, large] = lost
    ? [trouble, "Waiting for the bot"]
    : halt
      ? ["", halt]
      : Date.now() < celebration.until
        ? ["Milestone", celebration.text]
        : [];
  morph(byId("banner"), large && el("div", el("small", small), el("strong", large)));
}
