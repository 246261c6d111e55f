// What the hero has been told and has undertaken: its plan, orders, standing rules and routines.

import { get, post } from "../api.js";
import { el } from "../dom.js";
import { capital, spoken } from "../words.js";
import { holdUp, isOpen, order, send, showAnswer } from "./orders.js";
import { part, row } from "./parts.js";

const SIGNS = { waiting: "○", running: "▸", done: "✓", failed: "✕", skipped: "–", interrupted: "‖" };

function step({ text, status, detail, progress, who }) {
  const [done, total] = progress.match(/\d+/g) ?? [];
  const bar =
    status === "running" && total > 0 && el("span.gauge", el("i", { style: `width: ${(100 * done) / total}%` }));
  return el(
    `li.step.${status}`,
    el("span.sign", { role: "img", "aria-label": status, title: status }, SIGNS[status]),
    el("span", capital(text)),
    el("small.count", progress),
    bar,
    who && !text.startsWith(`${who.replaceAll(", ", " and ")}:`) && el("small.detail", who),
    detail && detail !== text && el("small.detail", capital(detail)),
  );
}

/** A recording from before there were checklists has only the ids of the steps to come. */
function upNext({ checklist, queue, menu }) {
  const label = (id) => menu.find((option) => option.id === id)?.label ?? spoken(id);
  return part("Up next", checklist ? [] : queue.map((id) => row(capital(label(id)))));
}

/** How a rule or a `when` was read. An old recording does not say. */
function readAs({ readings = [] }, text) {
  const found = readings.find((it) => it.text === text && it.enforced);
  const source = found?.source === "goal.txt" ? "From goal.txt, read" : "Read";
  return (
    found && [
      el("small.detail.reading", `${source} as: ${found.reading}`),
      found.off && el("small.detail.off", el("span.tag.doing", "off"), capital(found.off)),
    ]
  );
}

function checklists(picture) {
  const { checklist = [], reactions = [] } = picture;
  const ordered = checklist.filter(({ author }) => author === "operator");
  const planned = checklist.filter(({ author }) => author !== "operator");
  const sign = () => el("span.sign.muted", { "aria-hidden": "true" }, "↻");
  const reaction = (text) => el("li.step", sign(), el("span", capital(text)), readAs(picture, text));
  return [
    part("Your order, step by step", ordered.map(step)),
    part(picture.party?.length ? "The party's plan" : "The model's plan", [...planned.map(step), ...reactions.map(reaction)]),
  ];
}

function orderRow({ text, status, step, steps, detail }) {
  const progress = steps.length > 1 && isOpen({ status }) && `step ${step + 1} of ${steps.length}`;
  return row(
    [el(`span.tag.${status}`, status), text],
    [progress, detail !== text && detail].filter(Boolean).join(" · "),
  );
}

function orders({ picture, replay }) {
  const open = picture.orders.filter(isOpen).length;
  const cause = holdUp(picture);
  const stop = el("button", { onclick: () => send("stop") }, "Stop all orders");
  const footer = open && !replay ? [el("li", stop, cause && el("small", `They wait while ${cause}`))] : [];
  return part("Orders", [...picture.orders.slice(-open - 1).map(orderRow), ...footer]);
}

function rules({ picture, replay }) {
  const lift = (rule) => {
    const onclick = () => order({ text: `remove the rule "${rule}"` });
    return el("button", { onclick, "aria-label": `Lift the rule: ${rule}` }, "Lift");
  };
  const standing = (rule) => el("li.action", el("span", capital(rule), readAs(picture, rule)), !replay && lift(rule));
  const unenforced = (picture.readings ?? []).filter(({ enforced }) => !enforced);
  return [
    part("Standing rules", picture.rules.map(standing)),
    part(
      "In goal.txt, but not enforced",
      unenforced.map(({ text, reading }) => row(capital(text), capital(reading))),
    ),
  ];
}

async function keep(routine) {
  const found = await get("prompts");
  if (found.error) return showAnswer(found);
  const { name, text = "", version } = found.files.find((file) => /routines\.txt$/i.test(file.name));
  const kept = text.includes(routine) ? text : `${text.trimEnd()}\n\n${routine}\n`;
  const saved = await post("prompts/save", { name, version, text: kept });
  showAnswer(saved.error ? saved : { text: `Kept in ${name}.` });
}

function routineOffer({ picture: { routine_offer: routine, routine: kept }, replay }) {
  if (kept) return el("section", el("p.muted", `The routine “${kept}” meets this goal, so no plan is asked for.`));
  return el(
    "section.offer",
    { hidden: !routine || Boolean(replay) },
    el("p", "These steps met the goal. Kept as a routine, they will do so next time with no call."),
    el("pre", routine),
    el("button", { onclick: () => keep(routine) }, "Keep as a routine"),
  );
}

function routines({ picture, replay }) {
  const { names = [], errors = [] } = picture.routines ?? {};
  const run = (name) => el("button", { disabled: Boolean(replay), onclick: () => order({ text: name }) }, name);
  return el(
    "section",
    { hidden: !names.length && !errors.length },
    el("h3", replay || !names.length ? "Routines" : "Routines · pick one to order it"),
    el("div.buttons", names.map(run)),
    errors.map((error) => el("p.notice.bad", error)),
  );
}

function members({ picture, heroes }) {
  const member = ({ name, status, doing }) => row(name, capital(status === "playing" ? doing || "standing by" : status));
  return part("Who is doing what", heroes.filter(({ name }) => picture.party?.includes(name)).map(member));
}

export const plan = (link) => [
  members(link),
  upNext(link.picture),
  checklists(link.picture),
  routineOffer(link),
  orders(link),
  rules(link),
  routines(link),
];
