// How things stand, as chips: the hero, each model, and the day's quota.

import { el } from "../dom.js";
import { capital, clock, count, counted, duration } from "../words.js";

const TONES = {
  playing: "good",
  ready: "good",
  thinking: "busy",
  "standing by": "plain",
  dead: "bad",
  reconnecting: "bad",
  unavailable: "bad",
  "out of quota": "bad",
};
const MODES = { paused: "on hold", manual: "under your control" };
const NO_MODEL = { autopilot: "Autopilot, no model", random: "Random choices", none: "Orders only" };
const LONG_WAIT = 100; // seconds, past which the hour is easier to read than a countdown

const chip = (tone, text, detail, title) =>
  el(`span.chip.${tone}`, { title }, text, detail && el("span.muted", ` ${detail}`));
const shortName = (model) => model.replace(/^\w+:/, "");

function heroChip({ picture: { status, since, host, staying }, now, replay }) {
  const state = host?.paused ? "world paused" : status === "playing" && staying ? "staying" : (MODES[status] ?? status);
  const elapsed = !host?.paused && !staying && since > 0 && duration(now - since);
  if (!replay) return chip(TONES[state] ?? "warn", capital(state), elapsed);
  // In a replay, a bare "Playing" would be taken for the state of the player.
  return state !== "playing" && chip(TONES[state] ?? "warn", `Then: ${state}`, elapsed);
}

/** Each model, best first, with its state. One that is passed over has its `reason`. */
export function modelStates({ picture: { mind }, now }) {
  const models = mind.usage.models ?? [{ model: mind.model }];
  return models.map(({ model, status, reason, resting_until: until, used, limit }) => {
    const current = model === mind.model;
    if (current && mind.status === "thinking") return { model, status: mind.status, current };
    if (reason && (until ?? Infinity) > now)
      return { model, reason, until, status: status || (limit && used >= limit ? "out of quota" : "unavailable") };
    if (current) return { model, status: mind.status, until: mind.until, current };
    return { model, status: "standing by" };
  });
}

function modelChips(link) {
  const { picture, now, replay } = link;
  const { mind } = picture;
  const timer = ({ until, current }) => {
    if (!(until > now)) return current && duration(now - mind.since);
    return until - now > LONG_WAIT ? `until ${clock(until)}` : `${duration(Math.ceil(until - now))} more`;
  };
  return modelStates(link).map((each) => {
    const text = `${shortName(each.model)}: ${each.status}`;
    const title = each.reason ?? (each.current && mind.detail);
    return [
      chip(TONES[each.status] ?? "warn", text, !replay && timer(each), title),
      each.model === mind.model && quotaChip(mind),
    ];
  });
}

function quotaChip({ model, usage }) {
  const { used, limit } = usage.models?.find((each) => each.model === model) ?? {};
  const tokens = `${count(usage.input_tokens ?? 0)} tokens in, ${count(usage.output_tokens ?? 0)} out`;
  return el(
    "span.chip.quota",
    { title: tokens },
    limit > 0 && el("span.gauge", el("i", { style: `width: ${(100 * used) / limit}%` })),
    limit ? `${count(used)} of ${count(limit)} today` : counted(usage.calls ?? 0, "call"),
  );
}

export function chips(link) {
  const { picture, now, lost, trouble, ended, replay } = link;
  if (ended !== null) return chip("plain", "Ended");
  if (lost) return chip("bad", "Offline", duration((Date.now() - lost) / 1000), trouble);
  const { mind } = picture;
  const date = new Date(now * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [
    replay && chip("busy", "Replay", date),
    heroChip(link),
    mind.status === "off" ? chip("plain", NO_MODEL[mind.model] ?? mind.model) : modelChips(link),
  ];
}
