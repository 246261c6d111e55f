// A small plot of milestones and model calls against ticks.

import { byId, el, morph } from "../dom.js";
import { count, milestoneName } from "../words.js";

const [WIDTH, HEIGHT, PAD] = [260, 100, 6];

export function showProgress({ picture: { tally, tick }, decisions }) {
  const milestones = Object.entries(tally.milestones ?? {}).sort((a, b) => a[1] - b[1]);
  const played = Object.values(tally.ticks_by ?? {}).reduce((sum, ticks) => sum + ticks, tally.ticks_missed ?? 0);
  const first = Math.max(0, Math.min(tick - played, milestones[0]?.[1] ?? tick));
  const calls = decisions.at(-1)?.number ?? 0;
  const x = (at) =>
    (PAD + ((WIDTH - 2 * PAD) * Math.max(0, Math.min(at, tick) - first)) / Math.max(1, tick - first)).toFixed(1);
  const y = (value, most) => (HEIGHT - PAD - ((HEIGHT - 2 * PAD) * value) / Math.max(5, most)).toFixed(1);
  const stairs = `M${x(first)} ${y(0, 1)}${milestones.map(([, at], i) => `H${x(at)}V${y(i + 1, milestones.length)}`).join("")}H${x(tick)}`;
  const climb = `M${x(first)} ${y(0, 1)}${decisions.map((each) => `L${x(each.tick)} ${y(each.number, calls)}`).join("")}H${x(tick)}`;
  const dot = ([name, at], i) =>
    el(
      "circle",
      { cx: x(at), cy: y(i + 1, milestones.length), r: 2.6 },
      el("title", `${milestoneName(name)}, tick ${at}`),
    );
  morph(
    byId("progress"),
    el(
      "div.legend",
      el("span.gold", el("b", milestones.length), milestones.length === 1 ? " milestone" : " milestones"),
      el("span.blue", el("b", count(calls)), calls === 1 ? " model call" : " model calls"),
    ),
    el(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Milestones and model calls over time" },
      el("path.area", { d: `${stairs}V${y(0, 1)}Z` }),
      el("path.calls", { d: climb }),
      el("path.stairs", { d: stairs }),
      milestones.map(dot),
    ),
    el("div.legend.muted", el("span", `Deaths: ${tally.deaths ?? 0}`), el("span", `Tick ${count(tick)}`)),
  );
}
