// The hero under the user's own fingers: the keyboard, and a pad for touch screens.

import { post } from "../api.js";
import { byId, el } from "../dom.js";
import { atTheControls, isOpen, send, showAnswer } from "./orders.js";
import { commandFor, takesKeys } from "./world.js";

const KEYS = {
  ArrowUp: "north",
  ArrowRight: "east",
  ArrowDown: "south",
  ArrowLeft: "west",
  KeyW: "north",
  KeyD: "east",
  KeyS: "south",
  KeyA: "west",
  KeyE: "use",
};
const PAD = { north: "▲", west: "◀", use: "●", east: "▶", south: "▼" };
let unanswered = 0;
let lastSent = 0; // the order's number
let inTurn = Promise.resolve(); // two requests at once could overtake each other

export function resetKeys() {
  lastSent = 0;
}

/** Where the last key has got to: "queued", "doing", or how it ended. */
function lastKey({ orders }) {
  const card = orders.find(({ id }) => id === lastSent);
  const isUnseen = lastSent && orders.every(({ id }) => id < lastSent);
  return unanswered || isUnseen ? "queued" : card?.status;
}

/** A held key repeats faster than the world ticks, so repeats are dropped until the last step is under way. */
function press(link, key, repeat) {
  const status = lastKey(link.picture);
  if (repeat && status === "queued") return;
  const command = commandFor(key, isOpen({ status }));
  if (!command) return;
  unanswered++;
  inTurn = inTurn.then(async () => {
    const receipt = await post("order", { commands: [command], first: true });
    unanswered--;
    lastSent = receipt.order ?? 0;
    if (receipt.error) showAnswer(receipt);
  });
}

export function startKeys(link) {
  const button = ([key, sign]) =>
    el(`button.${key}`, { "aria-label": key, onclick: () => press(link, key, false) }, sign);
  byId("pad").append(...Object.entries(PAD).map(button), el("small", "Arrows or WASD; E uses"));
  addEventListener("keydown", (event) => {
    const busy = event.target.closest("input, textarea, select, dialog") || event.defaultPrevented;
    if (busy || event.ctrlKey || event.metaKey || event.altKey || !link.picture || link.replay) return;
    if (event.key === "/") byId("words").focus();
    else if (event.key === "m") send(link.picture.status === "manual" ? "resume" : "manual");
    else if (KEYS[event.code] && atTheControls(link)) press(link, KEYS[event.code], event.repeat);
    else return;
    event.preventDefault();
  });
}

export function showKeys(link) {
  byId("pad").hidden = !(atTheControls(link) && takesKeys()) || link.picture.party?.length > 0;
}
