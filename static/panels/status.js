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
// What a model's chip says after a call that failed. Any other fault goes by its own name.
const FAULTS = {
  "bad key": "key refused",
  "timed out": "not answering",
  "day limit": "out of quota",
  "minute limit": "over its rate limit",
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

/** Each model, best first, with its state. One that is passed over, or whose last call failed, has its `reason`. */
export function modelStates({ picture: { mind }, now }) {
  const models = mind.usage.models ?? [{ model: mind.model }];
  return models.map(({ model, status, reason, resting_until: until, used, limit, renews, fault, last_error: error }) => {
    const current = model === mind.model;
    const failed = fault && { model, reason: error, status: FAULTS[fault] ?? fault, tone: "bad", isRetried: true };
    if (current && mind.status === "thinking") return { model, status: mind.status, current };
    if (reason && (until ?? Infinity) > now) {
      const wait = { until, isOut: !until, isRetried: !renews && status !== "pacing" };
      if (failed && reason === error) return { ...failed, ...wait };
      return { model, reason, ...wait, status: status || (limit && used >= limit ? "out of quota" : "unavailable") };
    }
    if (failed) return failed;
    if (current) return { model, status: mind.status, until: mind.until, current };
    return { model, status: "standing by" };
  });
}

/** A time that is only that of our next try must not pass for the service's word. */
function timer({ until, current, isRetried, isOut }, { picture, now }) {
  if (isOut) return "";
  if (!(until > now)) return isRetried ? "at its last call" : current && duration(now - picture.mind.since);
  const [hour, left] = [clock(until), duration(Math.ceil(until - now))];
  if (isRetried) return until - now > LONG_WAIT ? `· next try at ${hour}` : `· next try in ${left}`;
  return until - now > LONG_WAIT ? `until ${hour}` : `${left} more`;
}

function modelChips(link) {
  const { mind } = link.picture;
  return modelStates(link).map((each) => {
    const text = `${shortName(each.model)}: ${each.status}`;
    const title = each.reason ?? (each.current && mind.detail);
    return [
      chip(each.tone ?? TONES[each.status] ?? "warn", text, !link.replay && timer(each, link), title),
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
