// What the hero is after: who is in charge, its goal and thoughts, its queue and orders, and what it still lacks.

import { icon } from "../art/gallery.js";
import { el } from "../dom.js";
import { capital, spoken } from "../words.js";
import { isOpen, send } from "./orders.js";
import { part, row } from "./parts.js";

const OWNERS = ["reflex", "order", "model", "autopilot"]; // in order of precedence

function charge({ in_charge: owner, doing, tally }) {
  const ticks = tally.ticks_by ?? {};
  const total = Object.values(ticks).reduce((sum, each) => sum + each, 0) || 1;
  const seat = (name) =>
    el(
      `li.${name}`,
      { "aria-current": name === owner && "true" },
      capital(name),
      el("small", `${Math.round((100 * (ticks[name] ?? 0)) / total)}%`),
    );
  return el(
    "section",
    el("ol.charge", { "aria-label": "Who is in charge, and their share of the ticks" }, OWNERS.map(seat)),
    el("p.doing", el("span.muted", "Now "), doing || "idle"),
  );
}

function branch({ name, count, have, parts }) {
  const done = have >= count;
  const state = done ? "done" : parts.every((each) => each.have >= each.count) ? "next" : "later";
  return el(
    "li",
    el(`div.need.${state}`, icon(name), el("span", capital(spoken(name))), el("b", done ? "✓" : `${have} / ${count}`)),
    parts.length > 0 && el("ul", parts.map(branch)),
  );
}

/** What is at hand and stands in the tree more than once is shown only the first time. */
function pruned(need, shown = new Set()) {
  const fresh = ({ name, count, have }) => have < count || (!shown.has(name) && shown.add(name));
  return { ...need, parts: need.parts.filter(fresh).map((each) => pruned(each, shown)) };
}

function orderRow({ text, status, step, steps, detail }) {
  const progress = steps.length > 1 && isOpen({ status }) && `step ${step + 1} of ${steps.length}`;
  return row(
    [el(`span.tag.${status}`, status), text],
    [progress, detail !== text && detail].filter(Boolean).join(" · "),
  );
}

export function mind({ picture, replay }) {
  const { goal, aim, plans, thoughts, queue, orders, rules, tree, needs, menu } = picture;
  const notices = [picture.mind.detail, picture.mind.usage.warning, ...picture.mind.notices].filter(Boolean);
  const waiting = orders.filter(isOpen);
  const label = (id) => menu.find((option) => option.id === id)?.label ?? spoken(id);
  return [
    charge(picture),
    el(
      "div",
      notices.map((notice) => el("p.notice", notice)),
    ),
    el(
      "section",
      el("h3", "Goal"),
      el("p.goal", capital(goal || spoken(aim) || "None yet")),
      plans && el("p.muted", plans),
      thoughts && el("blockquote", capital(thoughts)),
    ),
    part(
      "Up next",
      queue.map((id) => row(capital(label(id)))),
    ),
    part("Orders", [
      ...orders.slice(-waiting.length - 1).map(orderRow),
      ...(waiting.length && !replay
        ? [el("li", el("button", { onclick: () => send("stop") }, "Stop all orders"))]
        : []),
    ]),
    part(
      "Standing rules",
      rules.map((rule) => row(rule)),
    ),
    tree
      ? el("section", el("h3", "What it takes"), el("ul.tree", branch(pruned(tree))))
      : part(
          "Still missing",
          needs.map((need) => row(need)),
        ),
    part("Around the hero", [
      ...picture.sees.map((text) => row(capital(text))),
      ...picture.knows.map((text) => row(el("span.muted", capital(text)))),
    ]),
  ];
}
