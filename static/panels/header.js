// The top bar: whom we watch, how things stand, and the controls of the run.

import { chooseHero, post } from "../api.js";
import { portrait, setParty } from "../art/gallery.js";
import { byId, el, morph } from "../dom.js";
import { send, showAnswer } from "./orders.js";
import { chips } from "./status.js";

const TICK = 0.45;
const SPEEDS = [1, 2, 4, 8];

const plight = ({ warning }) => warning.split(",")[0];
const toggle = (text, on, onclick, title) => el("button", { "aria-pressed": String(on), onclick, title }, text);

function modeButtons(status) {
  const button = (mode, action, [enter, leave], title) => {
    const on = status === mode;
    return toggle(on ? leave : enter, on, () => send(on ? "resume" : action), title);
  };
  return [
    button("manual", "manual", ["Take the controls", "Hand back"], "The hero does only what you tell it"),
    button("paused", "pause", ["Hold", "Resume"], "The hero stands still, but for its reflexes"),
  ];
}

async function steer(body) {
  const answer = await post("host", body);
  if (answer.error) showAnswer(answer);
}

function clockButtons({ paused, tick }) {
  const speed = (times) =>
    toggle(`${times}×`, Math.abs(tick * times - TICK) < 0.001, () => steer({ tick: TICK / times }));
  return [toggle("Pause", paused, () => steer({ paused: !paused }), "Stop the world's clock"), SPEEDS.map(speed)];
}

export function showHeader(link) {
  const { heroes, picture } = link;
  morph(byId("status"), chips(link));
  if (!picture) return;
  const needy = heroes.find(({ warning, is_party: isParty }) => warning && !isParty);
  document.title = `${needy ? `${needy.name} is ${plight(needy)} · ` : ""}${picture.name} · Questling`;
  setParty(heroes.length > 1 ? heroes.map(({ name }) => name) : []);
  const tab = ({ name, status, warning, is_party: isParty }) =>
    el(
      "button",
      { "aria-pressed": String(name === picture.name), title: warning || status, onclick: () => chooseHero(name) },
      !isParty && portrait(name),
      name,
      !isParty && warning && el("span.tag.failed", plight({ warning })),
    );
  morph(byId("party"), heroes.length > 1 && heroes.map(tab));
  morph(byId("controls"), modeButtons(picture.status));
  morph(byId("clock"), picture.host && clockButtons(picture.host));
}
