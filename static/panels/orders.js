// The order box, and the answer to whatever the user last asked for.

import { post } from "../api.js";
import { byId, el, morph } from "../dom.js";

const VOICES = {
  order: { placeholder: "An order, in plain words", maxLength: 500 },
  say: { placeholder: "Words for the hero to say aloud", maxLength: 200 },
};
const SHOWN_FOR = 8000;
let receipt = {};
let fading;

function draw() {
  const { error, text, choices = [] } = receipt;
  const choice = (words) => el("button", { onclick: () => order({ text: words }) }, words);
  morph(
    byId("receipt"),
    text || error ? el(error && !choices.length ? "span.bad" : "span", text || error) : null,
    choices.map(choice),
  );
}

export function showAnswer(answer) {
  receipt = answer;
  draw();
  clearTimeout(fading);
  if (!answer.error && answer.text) fading = setTimeout(() => showAnswer({}), SHOWN_FOR);
  return answer;
}

export const isOpen = ({ status }) => ["asking", "queued", "doing"].includes(status);
export const atTheControls = ({ picture, replay }) =>
  !replay && (picture.status === "manual" || picture.mind.model === "none");
export const send = async (route, body) => showAnswer(await post(route, body));
export const order = (body) => send("order", body);

/** An order that was accepted may still fail, and its receipt then says so. */
export function showReceipt({ picture }) {
  const card = picture.orders.find(({ id }) => id === receipt.order);
  if (card?.status === "failed") showAnswer({ error: `“${card.text}” failed: ${card.detail}` });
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
  byId("order").onsubmit = async (event) => {
    event.preventDefault();
    const text = words.value;
    if (!text.trim()) return;
    const { error, status } = await send(voice.value, { text });
    if ((!error || status === "question") && words.value === text) words.value = "";
  };
}
