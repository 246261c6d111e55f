// What lies over the world: the hero's card, its fight and its pack.

import { icon, portrait } from "../art/gallery.js";
import { byId, el, morph } from "../dom.js";
import { capital, count, spoken, stopwatch } from "../words.js";
import { showAnswer } from "./orders.js";

const SLOTS = 8; // the pack shows at least this many

const gauge = (name, share) => el(`span.gauge.${name}`, el("i", { style: `width: ${100 * Math.max(0, share)}%` }));

const vital = ([name, [now, most]]) =>
  el("div.vital", el("span", capital(spoken(name))), gauge(name, most ? now / most : 0), el("span", `${now}/${most}`));

/** A figure that the server never gave is left out. */
function career(hero) {
  const { experience, experience_per_hour: rate, gold, hungry, thirsty, level_span: span } = hero;
  const figure = (value, unit) => value !== undefined && el("span", el("b", count(value)), ` ${unit}`);
  return el(
    "div.career",
    figure(experience, "exp"),
    figure(rate, "an hour"),
    figure(hero.experience_to_level, "to level up"),
    figure(gold, "gold"),
    hungry && el("span.bad", "hungry"),
    thirsty && el("span.bad", "thirsty"),
    span && gauge("experience", (experience - span[0]) / (span[1] - span[0])),
  );
}

function fightRow({ foe, foe_health: health, seconds }) {
  return el(
    "div.fight",
    el("span", "Fighting ", el("b", foe), seconds >= 0 && el("span.muted", ` ${stopwatch(seconds)}`)),
    typeof health === "number" && gauge("foe", health),
  );
}

/** An image from the game's own server, if the view has it. */
function served(view, kind, name) {
  const png = view.pictures?.[name];
  return png && el(`img.${kind}`, { src: `data:image/png;base64,${png}`, alt: "" });
}

function slots({ inventory, view }) {
  const drawn = view.kind === "grid" || view.icons; // other games have more goods than we have icons
  const filled = Object.entries(inventory).map(([item, number]) => {
    const worn = view.you?.worn?.includes(item);
    const label = `${number} ${spoken(item)}${worn ? ", worn" : ""}`;
    const attributes = { title: label, "aria-label": label, onclick: () => showAnswer({ text: label }) };
    if (!drawn) return el("li.named", attributes, icon(item), spoken(item), number > 1 && ` ×${number}`);
    const image = served(view, "icon", view.icons?.[item]) || icon(item);
    return el(worn ? "li.worn" : "li", attributes, image, number > 1 && el("b", number));
  });
  while (drawn && filled.length && filled.length < SLOTS) filled.push(el("li.empty", { "aria-hidden": "true" }));
  return filled;
}

export function showHud({ picture }) {
  const { name, vitals, view } = picture;
  const level = view.hero?.level !== undefined && el("small", `Level ${view.hero.level}`);
  const fight = view.fight ?? (view.foe && { foe: view.foe });
  byId("card").hidden = false;
  morph(
    byId("card"),
    served(view, "portrait", view.you?.picture) || portrait(picture.party?.[0] ?? name),
    el("div.vitals", el("h2", name, level), Object.entries(vitals).map(vital)),
    view.hero && career(view.hero),
    fight && fightRow(fight),
  );
  morph(byId("pack"), slots(picture));
}
