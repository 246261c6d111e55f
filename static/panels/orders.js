// The order box, and the answer to whatever the user last asked for.

import { post } from "../api.js";
import { byId, el, morph } from "../dom.js";
import { capital } from "../words.js";

const VOICES = {
  order: { placeholder: "An order, or “help”", maxLength: 500 },
  say: { placeholder: "Words for the hero to say aloud", maxLength: 200 },
};
const SHOWN_FOR = 8000; // milliseconds
const LONG = 200; // characters
const unsent = new Map(); // what was typed for each hero
const underWay = new Map(); // answers yet to come
let hero = "";
let switches = 0; // so that an answer from one hero or run is not shown under the next
let receipt = {};
let delay = ""; // why the receipt's order is not under way
let fadesAt = Infinity;

export const isOpen = ({ status }) => ["asking", "queued", "doing"].includes(status);
export const atTheControls = ({ picture, replay }) =>
  !replay && (picture.status === "manual" || picture.mind.model === "none");

const isLong = ({ status, text = "", whole }) => Boolean(whole) || (status === "done" && text.length > LONG);

/** A long answer, such as help: a paragraph for each sentence, and a list for one of the form "Title: a; b; c". */
function laidOut(text) {
  const sentence = (words) => {
    const [, title, entries] = words.match(/^(.*?): (.*; .*?)\.?$/) ?? [];
    if (!entries) return el("p", words);
    return [
      el("p.gold", title),
      el(
        "ul",
        entries.split("; ").map((entry) => el("li", entry)),
      ),
    ];
  };
  return el("div.note.long", { tabindex: 0 }, dismiss(), text.split(/(?<=\.) (?=[A-Z])/).map(sentence));
}

const dismiss = () => el("button.plain", { "aria-label": "Dismiss", onclick: () => showAnswer({}) }, "×");

function draw() {
  const { error, text, whole, choices = [] } = receipt;
  if (whole) return morph(byId("receipt"), el("div.note.long", { tabindex: 0 }, dismiss(), text, el("pre", whole)));
  if (isLong(receipt)) return morph(byId("receipt"), laidOut(text));
  const choice = (words) => el("button", { onclick: () => order({ text: words }) }, words);
  morph(
    byId("receipt"),
    (text || error) && el(error && !choices.length ? "span.bad" : "span", text || error),
    delay && el("span.muted", delay),
    choices.map(choice),
    error && dismiss(),
  );
}

export function showAnswer(answer) {
  // What the server says of waiting is true only for now. `delay` follows the state.
  [receipt, delay] = [{ ...answer, text: answer.text?.replace(/ It waits while .*/, "") }, ""];
  fadesAt = answer.error || isLong(answer) ? Infinity : Date.now() + SHOWN_FOR;
  draw();
}

async function deliver(route, body) {
  const sentAt = switches;
  const answer = await post(route, body);
  if (sentAt === switches) showAnswer(answer);
  return answer;
}

/** What is asked for again before its answer has come is asked for once. */
export function send(route, body) {
  const key = JSON.stringify([switches, route, body]);
  if (!underWay.has(key))
    underWay.set(
      key,
      deliver(route, body).finally(() => underWay.delete(key)),
    );
  return underWay.get(key);
}

export const order = (body) => send("order", body);

/** Why no order can get on just now. */
export function holdUp({ status, host }) {
  if (host?.paused) return "the world is paused";
  return { paused: "the hero is on hold", dead: "the hero is dead", reconnecting: "the server is away" }[status];
}

/** The receipt follows its order, which may have to wait, be read by a model, or fail. */
export function showReceipt({ picture, lost }) {
  const card = picture.orders.find(({ id }) => id === receipt.order);
  const unanswered = receipt.error && !receipt.code;
  if (picture.failures?.some(({ id }) => id === receipt.order)) showAnswer({}); // it is among the alerts
  else if (card?.status === "failed") showAnswer({ error: `“${card.text}” failed: ${card.detail}`, code: receipt.code });
  else if (receipt.status === "queued" && card && !isOpen(card))
    showAnswer({ text: `${capital(card.status)}: ${card.text}`, whole: card.answer });
  else if (receipt.status === "asking" && card?.steps.length)
    showAnswer({ ...receipt, status: "read", text: `The model read that as: ${card.steps.join(", then ")}` });
  else if (unanswered && !lost) showAnswer({});
  const cause = card && isOpen(card) && holdUp(picture);
  delay = cause ? `It waits while ${cause}.` : "";
  if (cause || card?.status === "asking") fadesAt = Date.now() + SHOWN_FOR;
  if (Date.now() > fadesAt) receipt = { order: receipt.order, code: receipt.code };
  draw();
}

export function resetOrders({ picture }) {
  const words = byId("words");
  if (hero) {
    switches++;
    showAnswer({});
    unsent.set(hero, words.value);
    words.value = unsent.get(picture.name) ?? "";
  }
  hero = picture.name;
}

/** With nobody to hear the hero, the box takes only orders. */
export function showVoice(heard) {
  const voice = byId("voice");
  voice.hidden = !heard;
  if (heard || voice.value === "order") return;
  voice.value = "order";
  voice.onchange();
}

export function startOrders() {
  const [words, voice] = [byId("words"), byId("voice")];
  voice.onchange = () => Object.assign(words, VOICES[voice.value]);
  voice.onchange();
  words.addEventListener("keydown", ({ key }) => key === "Escape" && words.blur());
  addEventListener("keydown", ({ key }) => key === "Escape" && isLong(receipt) && showAnswer({}));
  byId("order").onsubmit = async (event) => {
    event.preventDefault();
    const text = words.value;
    if (!text.trim()) return;
    const { error, status } = await send(voice.value, { text });
    if ((!error || status === "question") && words.value === text) words.value = "";
  };
}
