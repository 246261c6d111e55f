// Trading as the hero: the offers that are open to it, and one of its own.

import { icon } from "../art/gallery.js";
import { el } from "../dom.js";
import { spoken } from "../words.js";
import { isOpen, order } from "./orders.js";
import { part } from "./parts.js";

const REACH = 3; // cells
const OFFER_TICKS = 30;
let own = null; // the user's last offer: {who, terms, order, event, tick, outcome}

export function resetBarter() {
  own = null;
}

const command = (line) => order({ commands: [line], first: true });
const wares = (items) =>
  Object.entries(items).map(([item, count]) => el("span.ware", icon(item), `${count} ${spoken(item)}`));

function offer({ who, give, want }) {
  return el(
    "li.action",
    el("span", el("b", who), " offers ", wares(give), " for ", wares(want)),
    el(
      "span.buttons",
      el("button.prime", { onclick: () => command(`accept ${who}`) }, "Accept"),
      el("button", { onclick: () => command(`decline ${who}`) }, "Decline"),
    ),
  );
}

/** A dwarf's wares are known as of the last talk, and the pack of one of the party as it is. */
function stock({ kind, goods }) {
  if (!goods) return el("small.stock", kind === "player" ? "A player shows no wares." : "Talk, to see their wares.");
  const list = Object.keys(goods).length ? wares(goods) : "nothing";
  return el("small.stock", kind === "player" ? "Carries " : "Has shown ", list);
}

function neighbour(person) {
  const { name, kind, steps, near, at, unseen } = person;
  const intent = { verb: kind === "player" ? "go" : "talk", noun: name, args: unseen ? { x: at[0], y: at[1] } : {} };
  const where = near ? "near enough to trade" : `${steps} steps away`;
  return el(
    "li.action",
    el("span", el("b", name), el("span.muted", ` ${kind}, ${where}`)),
    el(
      "button",
      { onclick: () => order({ intents: [intent], first: true }) },
      kind === "player" ? "Walk over" : "Talk",
    ),
    stock(person),
  );
}

/** The server keeps no word of an offer for its maker, so its fate is read from the events that follow. */
function ownOffer({ picture, events }) {
  const replies = events.filter(({ number, who }) => number > own.event && who.toLowerCase() === own.who.toLowerCase());
  const card = picture.orders.find(({ id }) => id === own.order);
  const replied = (kind) => replies.some((event) => event.kind === kind);
  if (card && isOpen(card)) own.tick = picture.tick;
  const left = own.tick + OFFER_TICKS - picture.tick;
  if (card?.status === "failed") own.outcome ??= { tag: "failed", word: "not made", detail: card.detail };
  if (replied("trade")) own.outcome ??= { tag: "done", word: "accepted" };
  if (replied("declined")) own.outcome ??= { tag: "failed", word: "declined" };
  const counter = replies.find(({ kind }) => kind === "offer" || kind === "cheated");
  if (counter) own.outcome ??= { tag: "doing", word: "countered", detail: counter.text };
  if (left < -1) own.outcome ??= { tag: "failed", word: "lapsed", detail: `${own.who} gave no answer` };
  const { tag, word, detail } = own.outcome ?? {
    tag: "doing",
    word: "waiting",
    detail: `${Math.max(0, left)} ticks left`,
  };
  const said = replies.find(({ kind, tick }) => kind === "speech" && tick < own.tick + 2 * OFFER_TICKS);
  return el(
    "li",
    el("span", el(`span.tag.${tag}`, word), `${own.terms}, to ${own.who}`),
    el("small", detail, said && [detail && " · ", el("q", said.text)]),
  );
}

/** A text box with suggestions, since a list whose entries come and go would change the choice under the user. */
function suggesting(name, label, suggestions, usual) {
  const options = suggestions.map((value) => el("option", { value }));
  return [
    el("input", { name, "aria-label": label, placeholder: usual ?? label, list: `${name}-list`, required: !usual }),
    el("datalist", { id: `${name}-list` }, options),
  ];
}

const amount = (name, label) =>
  el("input", { name, "aria-label": label, type: "number", min: 1, max: 999, value: 1, required: true });

function form(link, partners) {
  async function onsubmit(event) {
    event.preventDefault();
    const { giving, give, wanting, want } = Object.fromEntries(new FormData(event.target));
    const who = event.target.who.value.trim() || event.target.who.placeholder;
    const terms = `${giving} ${give.trim()} for ${wanting} ${want.trim()}`;
    const made = (own = { who, terms, event: link.events.at(-1)?.number ?? 0, tick: link.picture.tick });
    const receipt = await command(`offer ${who} ${terms}`);
    made.order = receipt.order;
    if (receipt.error) made.outcome = { tag: "failed", word: "not made", detail: receipt.error };
  }
  const names = partners.map(({ name }) => name);
  const onSale = [...new Set(partners.flatMap(({ goods }) => Object.keys(goods ?? {})))].map(spoken);
  const carried = Object.keys(link.picture.inventory).map(spoken);
  return el(
    "form.deal",
    { onsubmit, autocomplete: "off" },
    [el("span", "To"), el("div.two", suggesting("who", "Whom", names, names[0]))],
    [el("span", "Give"), amount("giving", "How many to give"), suggesting("give", "What to give", carried)],
    [el("span", "For"), amount("wanting", "How many to ask"), suggesting("want", "What to ask", onSale)],
    el("button.prime", "Make the offer"),
  );
}

/** Those in sight and the rest of the party, the nearest first. */
function people({ picture: { view, name: me }, heroes }) {
  const seen = Object.values(view.beings).filter(({ name }) => name);
  const unseen = heroes.filter(({ name, at }) => at && name !== me && !seen.some((being) => being.name === name));
  const placed = (person) => {
    const [across, down] = person.at.map((value, axis) => Math.abs(value - view.you.at[axis]));
    const goods = view.stalls?.[person.name] ?? heroes.find(({ name }) => name === person.name)?.inventory;
    return { ...person, goods, steps: across + down, near: Math.max(across, down) <= REACH };
  };
  return [...seen, ...unseen.map((hero) => ({ ...hero, kind: "player", unseen: true }))]
    .map(placed)
    .sort((a, b) => a.steps - b.steps);
}

export function barter(link) {
  const partners = people(link);
  return [
    el("section", el("h3", "Make an offer"), form(link, partners)),
    part("Your last offer", own ? [ownOffer(link)] : []),
    part("Offers to the hero", link.picture.view.offers.map(offer), "None is open."),
    part("People", partners.map(neighbour), "Nobody is in sight."),
  ];
}
