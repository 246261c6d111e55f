// Playing a recording: the moment shown, its speed, and the scrub bar.

import { get } from "../api.js";
import { byId, morph } from "../dom.js";
import { stopwatch } from "../words.js";
import { closeBunch, drawMarks } from "./marks.js";

const PICTURE_LAG = 0.2; // seconds: an event may be recorded just before the picture that shows it
let player = null; // {at, length, playing, clock, marks}

function seek(link, moment) {
  player.at = Math.max(0, Math.min(player.length, moment));
  byId("scrub").value = player.at;
  link.forget();
}

const momentOf = (mark) => Math.min(player.length, mark.at + PICTURE_LAG);
const showMarks = (link) => player && drawMarks(player.marks, player.length, (mark) => seek(link, momentOf(mark)));

export async function resetPlayer(link) {
  closeBunch();
  byId("player").hidden = !link.replay;
  player = link.replay && { ...link.replay, playing: link.replay.at === 0, clock: performance.now(), marks: [] };
  if (!player) return;
  const mine = player;
  const { run, speed, ...place } = JSON.parse(sessionStorage.place ?? "{}");
  if (run === link.source) {
    Object.assign(mine, place);
    byId("speed").value = speed;
    link.forget();
  }
  link.moment = () => ({ at: mine.at });
  byId("scrub").max = mine.length;
  mine.marks = (await get("marks")).marks ?? [];
  showMarks(link);
}

export function startPlayer(link) {
  const moments = () => player.marks.filter(({ kind }) => kind !== "decision").map(momentOf);
  const leeway = () => (player.playing ? byId("speed").value : 0); // or it would go back to the same mark for ever
  byId("scrub").oninput = ({ target }) => seek(link, target.valueAsNumber);
  byId("earlier").onclick = () => seek(link, moments().findLast((at) => at < player.at - leeway()) ?? 0);
  byId("later").onclick = () => seek(link, moments().find((at) => at > player.at) ?? player.length);
  byId("play").onclick = () => {
    if (player.at >= player.length) seek(link, 0);
    player.playing = !player.playing;
  };
  // Whichever button was clicked last, Space plays and pauses. Some browsers press a button as the key comes up.
  for (const type of ["keydown", "keyup"]) {
    addEventListener(type, (event) => {
      if (event.key === "Escape") closeBunch();
      if (!player || event.key !== " " || event.target.closest("dialog")) return;
      event.preventDefault();
      if (type === "keydown" && !event.repeat) byId("play").click();
    });
  }
  addEventListener("pointerdown", ({ target }) => target.closest("#bunch") || closeBunch());
  new ResizeObserver(() => showMarks(link)).observe(byId("marks"));
}

export function showPlayer(link) {
  const elapsed = (performance.now() - player.clock) / 1000;
  player.clock = performance.now();
  if (player.playing && !link.lost) player.at = Math.min(player.length, player.at + elapsed * byId("speed").value);
  player.playing &&= player.at < player.length;
  byId("scrub").value = player.at;
  const { at, playing } = player;
  sessionStorage.place = JSON.stringify({ run: link.source, speed: byId("speed").value, at, playing });
  byId("scrub").ariaValueText = stopwatch(player.at);
  morph(byId("play"), player.playing ? "Pause" : "Play");
  morph(byId("moment"), `${stopwatch(link.replay.at)} / ${stopwatch(player.length)}`);
}
