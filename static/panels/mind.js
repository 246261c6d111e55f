// What the hero is after: who is in charge, its goal and thoughts, its plan, and what it still lacks.

import { icon } from "../art/gallery.js";
import { el } from "../dom.js";
import { capital, spoken } from "../words.js";
import { now } from "./now.js";
import { part, row } from "./parts.js";
import { plan } from "./plan.js";
import { modelStates } from "./status.js";
import { worldDetails } from "./world.js";

const OWNERS = ["reflex", "order", "company", "model", "autopilot"]; // in order of precedence

function charge(picture) {
  const { in_charge: owner, tally } = picture;
  const ticks = tally.ticks_by ?? {};
  const total = Object.values(ticks).reduce((sum, each) => sum + each, 0) || 1;
  const share = (name) =>
    el(
      `li.${name}`,
      { "aria-current": name === owner && "true" },
      capital(name),
      el("small", `${Math.round((100 * (ticks[name] ?? 0)) / total)}%`),
    );
  return el(
    "section",
    el("ol.charge", { "aria-label": "Who is in charge, and their share of the ticks" }, OWNERS.filter((name) => name !== "company" || ticks.company).map(share)),
    now(picture),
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

function notices(link) {
  const { detail, usage, notices: more } = link.picture.mind;
  const passedOver = modelStates(link).map(({ reason }) => reason);
  return [...new Set([...passedOver, detail, usage.warning, ...more])].filter(Boolean);
}

function aimTag({ aim, in_charge: owner, status, staying }) {
  if (aim === "done") return el("span.tag.done", "met");
  if (aim === "impossible") return el("span.tag.failed", "given up");
  return (owner === "order" || ["manual", "paused"].includes(status) || staying) && el("span.tag", "set aside");
}

export function mind(link) {
  const { picture } = link;
  const { goal, aim, plans, tree, needs, sees, knows, view } = picture;
  return [
    charge(picture),
    el(
      "div",
      notices(link).map((notice) => el("p.notice", notice)),
    ),
    el(
      "section",
      { hidden: !goal && !aim },
      el("h3", "Working toward"),
      el("p.goal", capital(goal || spoken(aim)), aimTag(picture)),
      plans && el("p.muted", plans),
    ),
    plan(link),
    tree
      ? el("section", el("h3", "What it takes"), el("ul.tree", branch(pruned(tree))))
      : part(
          "Still missing",
          needs.map((need) => row(need)),
        ),
    worldDetails(picture) || el("section", { hidden: true }),
    part(
      "Equipment",
      (view.equipment ?? []).map(({ slot, name }) => row([icon(name), " ", capital(name)], slot)),
    ),
    part("Around the hero", [
      ...sees.map((text) => row(capital(text))),
      ...knows.map((text) => row(el("span.muted", capital(text)))),
    ]),
  ];
}
