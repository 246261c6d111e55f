// What happened and what was said, newest at the foot.

import { icon } from "../art/gallery.js";
import { byId, el } from "../dom.js";
import { clock, goods, milestoneName } from "../words.js";
import { reportTitle } from "./journal.js";

const MOST = 150;
let shown = null;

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
const toFoot = () => (feed.scrollTop = feed.scrollHeight);
new ResizeObserver(toFoot).observe(feed); // a receipt takes its room from the feed

export function showFeed({ events, run }) {
  if (events === shown) return;
  shown = events;
  const atFoot = feed.scrollHeight - feed.scrollTop - feed.clientHeight < 40;
  const lines = new Map(folded(events).map((event) => [`${run} ${event.number} ${event.text}`, event]));
  for (const [key, node] of drawn) {
    if (lines.has(key)) continue;
    node.remove();
    drawn.delete(key);
  }
  let next = null;
  for (const [key, event] of [...lines].reverse()) {
    if (!drawn.has(key)) drawn.set(key, feed.insertBefore(line(event), next));
    next = drawn.get(key);
  }
  if (atFoot) toFoot();
}
