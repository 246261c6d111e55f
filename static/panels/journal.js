// The hero's reports, its character sheet, and what it has found out about its world.

import { el } from "../dom.js";
import { capital, counted, duration } from "../words.js";
import { order } from "./orders.js";
import { part, row } from "./parts.js";

const AUTHORS = { model: "the model", operator: "order", code: "code" };
const ENDINGS = { done: "goal met", impossible: "goal given up", failed: "goal failed" };
const SECTIONS = { quests: "Quests", trainers: "Trainers", words: "Said and written", figures: "Things examined" };
const MOST_ENTRIES = 60; // of a section

export const reportTitle = ({ number, author }) => `Report ${number}, by ${AUTHORS[author] ?? author}`;

const fold = (title, about, body, open) =>
  el("details.fold.leaf", { open }, el("summary", el("b", title), about), body);

function reports({ picture, replay }, ago) {
  const written = picture.reports ?? [];
  const report = (each, index) => {
    const ending = each.ending && el(`span.tag.${each.ending === "done" ? "done" : "failed"}`, ENDINGS[each.ending]);
    return fold(reportTitle(each), [ending, el("small", ago(each.when))], el("p.written", each.text), index === 0);
  };
  const ask = !replay && el("button", { onclick: () => order({ text: "report", first: true }) }, "Write one now");
  return el(
    "section",
    el("div.heading", el("h3", "Reports"), ask),
    written.length ? written.toReversed().map(report) : el("p.muted", "None yet. A goal that ends, ends with one."),
  );
}

function character({ career, money, gear = [], spells = [] }) {
  const line = ([title, words]) => words && el("li.entry", el("small", title), el("span", words));
  const lines = { Is: career, Money: money, Uses: gear.join(", "), Spells: spells.join(", ") };
  return part("Character", Object.entries(lines).map(line).filter(Boolean));
}

function shops(wares = {}) {
  const ware = ({ name, remark, cost }) => row([capital(name), remark && el("small", ` ${remark}`)], cost);
  const shop = ([name, stock]) =>
    fold(capital(name), el("small", counted(stock.length, "ware")), el("ul.rows", stock.map(ware)));
  const known = Object.entries(wares);
  return el("section", { hidden: !known.length }, el("h3", "Wares and prices"), known.map(shop));
}

export function journal(link) {
  const { sheet = {}, journal = {}, time } = link.picture;
  const ago = (when) => `${duration(time - when)} ago`;
  const entry = ({ subject, text, where, when }) =>
    row([el("b", capital(subject)), " ", el("q", text)], [where, ago(when)].filter(Boolean).join(" · "));
  const section = ([key, title]) => part(title, (journal[key] ?? []).slice(-MOST_ENTRIES).toReversed().map(entry));
  return [reports(link, ago), character(sheet), shops(journal.shops), Object.entries(SECTIONS).map(section)];
}
