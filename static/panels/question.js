// A question of the server's that the hero cannot answer for itself.

import { post } from "../api.js";
import { byId, el, morph } from "../dom.js";
import { capital } from "../words.js";

const MOST_BUTTONS = 12;
let number = null;
let asker = ""; // each hero of a party numbers its own

async function answer(text) {
  const { error } = await post("answer", { text, question: number });
  morph(byId("unanswered"), error);
  if (!error) byId("reply").value = "";
}

export function startQuestion() {
  byId("question").onsubmit = (event) => {
    event.preventDefault();
    answer(byId("reply").value);
  };
  byId("reply-password").onclick = () => answer("{password}");
}

export function showQuestion({ picture, ended, lost, replay }) {
  const question = ended === null && !lost && !replay && picture?.question;
  byId("question").hidden = !question;
  if (!question) number = null;
  if (!question || (question.number === number && picture.name === asker)) return;
  [number, asker] = [question.number, picture.name];
  const choices = Object.entries(question.choices);
  const button = ([text, label]) => el("button", { type: "button", onclick: () => answer(text) }, capital(label));
  morph(byId("why"), `${question.why}.`);
  morph(byId("asked"), question.lines.join("\n"));
  morph(byId("replies"), choices.length <= MOST_BUTTONS && choices.map(button));
  morph(byId("unanswered"));
  byId("reply").value = "";
  byId("reply-password").hidden = choices.length > 0;
  byId("asked").scrollTop = 0;
}
