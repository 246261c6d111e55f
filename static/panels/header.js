// The top bar: whom we watch, how things stand, and the controls of the run.

import { chooseHero, post } from "../api.js";
import { portrait, setParty } from "../art/gallery.js";
import { byId, el, morph } from "../dom.js";
import { capital, clock, count, counted, duration } from "../words.js";
import { send } from "./orders.js";

const TICK = 0.45;
const SPEEDS = [1, 2, 4, 8];
const TONES = {
  playing: "good",
  ready: "good",
  thinking: "busy",
  dead: "bad",
  reconnecting: "bad",
  unavailable: "bad",
  "out of quota": "bad",
};
const NO_MODEL = { autopilot: "Autopilot, no model", random: "Random choices", none: "Orders only" };

const chip = (tone, text, detail, title) =>
  el(`span.chip.${tone}`, { title }, text, detail && el("span.muted", ` ${detail}`));

function chips({ picture, now, lost, trouble, replay }) {
  if (lost) return chip("bad", "Offline", duration((Date.now() - lost) / 1000), trouble);
  const { status, since, mind } = picture;
  const left = Math.ceil((mind.until ?? now) - now);
  const wait = left > 0 && (left > 100 ? `until ${clock(mind.until)}` : `${duration(left)} more`);
  const timer = !replay && (wait || duration(now - mind.since));
  // In a replay, a bare "Playing" or "Paused" would be taken for the state of the player.
  const hero = replay ? status !== "playing" && `Hero: ${status}` : capital(status);
  const quota = mind.usage.models?.find(({ model }) => model === mind.model);
  const tokens = `${count(mind.usage.input_tokens ?? 0)} tokens in, ${count(mind.usage.output_tokens ?? 0)} out`;
  const model = mind.model.replace(/^\w+:/, "");
  return [
    replay &&
      chip("busy", "Replay", new Date(now * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
    hero && chip(TONES[status] ?? "warn", hero, since && duration(now - since)),
    mind.status === "off"
      ? chip("plain", NO_MODEL[mind.model] ?? mind.model)
      : chip(TONES[mind.status] ?? "warn", `${model}: ${mind.status}`, timer, mind.detail),
    mind.status !== "off" &&
      el(
        "span.chip.quota",
        { title: tokens },
        quota?.limit > 0 && el("span.gauge", el("i", { style: `width: ${(100 * quota.used) / quota.limit}%` })),
        quota?.limit ? `${count(quota.used)} of ${count(quota.limit)} today` : counted(mind.usage.calls ?? 0, "call"),
      ),
  ];
}

function controls({ status, host }) {
  const toggle = (text, on, onclick, title) => el("button", { "aria-pressed": String(on), onclick, title }, text);
  const mode = (action, on) => () => send(on ? "resume" : action);
  const speed = (times) =>
    toggle(`${times}×`, Math.abs(host.tick * times - TICK) < 0.001, () => post("host", { tick: TICK / times }));
  return [
    toggle(
      status === "manual" ? "Hand back" : "Take the controls",
      status === "manual",
      mode("manual", status === "manual"),
    ),
    toggle(
      status === "paused" ? "Carry on" : "Hold",
      status === "paused",
      mode("pause", status === "paused"),
      "The hero stands still, but for its reflexes",
    ),
    host &&
      el(
        "span.group",
        { role: "group", "aria-label": "The world's speed" },
        toggle("Pause", host.paused, () => post("host", { paused: !host.paused }), "Stop the world's clock"),
        SPEEDS.map(speed),
      ),
  ];
}

export function showHeader(link) {
  const { heroes, picture } = link;
  morph(byId("status"), chips(link));
  if (!picture) return;
  document.title = `${picture.name} · Questling`;
  setParty(heroes.length > 1 ? heroes.map(({ name }) => name) : []);
  const tab = ({ name, status }) =>
    el(
      "button",
      { "aria-pressed": String(name === picture.name), title: status, onclick: () => chooseHero(name) },
      portrait(name),
      name,
    );
  morph(byId("party"), heroes.length > 1 && heroes.map(tab));
  morph(byId("controls"), controls(picture));
}
