// What happened and what was said, newest at the foot.

import { icon } from "../art/gallery.js";
import { byId, el } from "../dom.js";
import { Foot } from "../foot.js";
import { clock, goods, milestoneName } from "../words.js";
import { reportTitle } from "./journal.js";

const MOST = 150;
const RESTART = { kind: "restart", text: "The run ended here, and was started again", data: {} };
let shown = {};

/** A run of gains reads as one line. */
function folded(events) {
  const lines = [];
  for (const event of events) {
    const last = lines.at(-1);
    if (event.kind !== "gain" || last?.kind !== "gain" || !event.data.items || !last.data.items) {
      lines.push(event);
      continue;
    }
    const items = new Map(Object.entries(last.data.items));
    for (const [item, count] of Object.entries(event.data.items)) items.set(item, (items.get(item) ?? 0) + count);
    const all = Object.fromEntries(items);
    lines[lines.length - 1] = { ...last, text: `Got ${goods(all)}`, data: { items: all } };
  }
  return lines.slice(-MOST);
}

/** A report, or the answer to a typed command: whole, and with its columns. */
function passage({ kind, text, at, data }) {
  const title = kind === "report" ? reportTitle(data) : `› ${data.command ?? ""}`;
  const body = kind === "report" ? el("p.written", text) : el("pre", text);
  return el(`li.is-${kind}`, el("time", clock(at)), el("div.passage", el("b", title), body));
}

function line(event) {
  const { kind, text, who, at, data } = event;
  if (kind === "report" || kind === "answer") return passage(event);
  const icons =
    kind === "gain" &&
    Object.keys(data.items ?? {})
      .slice(0, 6)
      .map(icon);
  const words =
    kind === "speech" ? [el("b", who), " ", el("q", text)] : kind === "milestone" ? `★ ${milestoneName(text)}` : text;
  return el(`li.is-${kind}`, el("time", clock(at)), el("span", words, icons));
}

const drawn = new Map();
const feed = byId("feed");
const foot = new Foot(feed);

function draw(lines) {
  const isScrolledBack = !foot.isInView && drawn.size < 10 * MOST;
  const oldest = lines.values().next().value?.number;
  for (const [key, { node, run, number }] of drawn) {
    const mayBeRead = isScrolledBack && run === shown.run && number < oldest;
    if (lines.has(key) || mayBeRead) continue;
    node.remove();
    drawn.delete(key);
  }
  let next = null;
  for (const [key, event] of [...lines].reverse()) {
    if (!drawn.has(key))
      drawn.set(key, { node: feed.insertBefore(line(event), next), run: shown.run, number: event.number });
    next = drawn.get(key).node;
  }
}

export function showFeed({ events, earlier, run }) {
  if (events === shown.events && earlier === shown.earlier) return;
  shown = { events, earlier, run };
  const past = earlier.length ? [...earlier, { ...RESTART, at: earlier.at(-1).at }] : [];
  const all = [...past.map((event, index) => ({ ...event, number: index - past.length })), ...events];
  const lines = new Map(folded(all).map((event) => [`${run} ${event.number} ${event.text}`, event]));
  foot.follow(() => draw(lines));
}
