// Playing a recording: the moment shown, its speed, and a scrub bar marked with what happened.

import { get } from "../api.js";
import { byId, el, morph } from "../dom.js";
import { stopwatch } from "../words.js";

const ROOM = { decision: 4, milestone: 14, death: 14 }; // pixels
const LINES = 8; // the most that a mark tells of
let player = null;

/** Marks of a kind that would hide each other, in bunches. A bunch stands at its last, when all of it has happened. */
function bunched(marks, pixelsPerSecond) {
  const [bunches, open] = [[], {}];
  for (const mark of marks.toReversed()) {
    const { at, kind } = mark;
    if (open[kind] && (open[kind].at(-1).at - at) * pixelsPerSecond < ROOM[kind]) open[kind].unshift(mark);
    else bunches.unshift((open[kind] = [mark]));
  }
  return bunches;
}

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
    const bar = byId("marks");
    const pin = (bunch) => {
      const { at, kind } = bunch.at(-1);
      const lines = bunch.slice(-LINES).map(({ at, text }) => `${stopwatch(at)} ${kind}: ${text}`);
      return el(`button.${kind}`, {
        title: lines.join("\n"),
        "aria-label": lines.join("; "),
        style: `left: ${(100 * at) / (length || 1)}%`,
        tabindex: kind === "decision" ? -1 : 0,
        onclick: () => seek(at),
      });
    };
    new ResizeObserver(() => morph(bar, bunched(marks, bar.clientWidth / (length || 1)).map(pin))).observe(bar);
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
