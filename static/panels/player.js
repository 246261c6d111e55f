// Playing a recording: the moment shown, its speed, and a scrub bar marked with what happened.

import { get } from "../api.js";
import { byId, el, morph } from "../dom.js";
import { stopwatch } from "../words.js";

const PLACES = 300; // marks of a kind that are closer than one of these would hide each other
let player = null;

function start(link) {
  const [scrub, play] = [byId("scrub"), byId("play")];
  const { length, at } = link.replay;
  const state = { at, playing: at === 0, clock: performance.now() };
  const seek = (moment) => {
    state.at = scrub.value = Math.max(0, Math.min(length, moment));
    link.forget();
  };
  link.moment = () => ({ at: state.at });
  byId("player").hidden = false;
  scrub.max = length;
  scrub.oninput = () => seek(scrub.valueAsNumber);
  play.onclick = () => {
    if (state.at >= length) seek(0);
    state.playing = !state.playing;
  };
  addEventListener("keydown", (event) => {
    if (event.key === " " && !event.target.closest("button, select, summary, dialog"))
      (event.preventDefault(), play.click());
  });
  get("marks").then(({ marks = [] }) => {
    const apart = new Map(marks.map((mark) => [`${mark.kind} ${Math.round((mark.at / length) * PLACES)}`, mark]));
    const pin = ({ at, kind, text }) => {
      const label = `${stopwatch(at)} ${kind}: ${text}`;
      const style = `left: ${(100 * at) / (length || 1)}%`;
      return el(`button.${kind}`, {
        title: label,
        "aria-label": label,
        style,
        tabindex: kind === "decision" ? -1 : 0,
        onclick: () => seek(at),
      });
    };
    morph(byId("marks"), [...apart.values()].map(pin));
  });
  return state;
}

export function showPlayer(link) {
  player ??= start(link);
  const { length } = link.replay;
  const elapsed = (performance.now() - player.clock) / 1000;
  player.clock = performance.now();
  if (player.playing) player.at = Math.min(length, player.at + elapsed * byId("speed").value);
  player.playing &&= player.at < length;
  byId("scrub").value = player.at;
  byId("scrub").ariaValueText = stopwatch(player.at);
  morph(byId("play"), player.playing ? "Pause" : "Play");
  morph(byId("moment"), `${stopwatch(link.replay.at)} / ${stopwatch(length)}`);
}
