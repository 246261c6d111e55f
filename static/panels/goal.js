// The user's goal, which is the text of goal.txt, with examples for this game.

import { get, heroName, post } from "../api.js";
import { byId, el, morph } from "../dom.js";

const drafts = new Map(JSON.parse(sessionStorage.goalDrafts ?? "[]")); // by hero
let saved = "";
let loadedFor = null; // what the run looked like when the goal was last fetched

const box = () => byId("goal-text");
const hasModel = (link) => link.picture.mind.status !== "off";

function note(text, bad = false) {
  morph(byId("goal-note"), text && el(bad ? "span.bad" : "span.muted", text));
}

function write(text) {
  if (box().value !== text) box().value = text;
  if (text.trim() === saved) drafts.delete(heroName());
  else drafts.set(heroName(), text);
  sessionStorage.goalDrafts = JSON.stringify([...drafts]);
  byId("set-goal").disabled = !drafts.has(heroName());
}

function showExamples(shown) {
  byId("examples").hidden = !shown;
  byId("show-examples").setAttribute("aria-expanded", shown);
}

function example(text) {
  const onclick = () => {
    write(text);
    note("");
    byId("set-goal").focus();
  };
  return el("li", el("button.plain", { type: "button", onclick }, text));
}

async function load() {
  const asked = loadedFor;
  const { error, text, examples } = await get("goal");
  if (asked !== loadedFor) return;
  if (error) return (loadedFor = null);
  box().parentNode.hidden = text === null;
  if (text === null) note("Each hero has a goal of its own, on its tab.");
  saved = text ?? "";
  write(drafts.get(heroName()) ?? saved);
  morph(byId("examples"), examples.map(example));
  byId("show-examples").hidden = !examples.length;
}

function receipt(link) {
  if (!hasModel(link)) return "Saved. With no model, only its simple orders and rules are followed.";
  return link.picture.orders.some(({ status }) => status === "doing") ? "Saved. Your orders come first." : "Saved.";
}

async function save(link) {
  const [hero, typed] = [heroName(), box().value];
  const { error, text } = await post("goal", { text: typed });
  if (hero !== heroName()) return;
  if (error) return note(`Not saved. ${error}`, true);
  saved = text;
  write(box().value === typed ? text : box().value);
  note(receipt(link));
  sessionStorage.goalWasSet = "yes";
  showExamples(false);
}

export function resetGoal() {
  loadedFor = null;
  box().value = drafts.get(heroName()) ?? "";
  note("");
}

export function showGoal(link) {
  const button = byId("choose-model");
  if (button.classList.contains("prime") === hasModel(link) && saved) note(""); // it spoke of having no model
  button.classList.toggle("prime", !hasModel(link));
  morph(button, hasModel(link) ? "Change model" : "Choose a model");
  const now = JSON.stringify([link.source, link.picture.game, link.picture.goal_text]);
  if (link.replay || now === loadedFor) return;
  loadedFor = now;
  load();
}

export function startGoal(link) {
  showExamples(!sessionStorage.goalWasSet);
  byId("show-examples").onclick = () => showExamples(byId("examples").hidden);
  byId("goal-box").onsubmit = (event) => {
    event.preventDefault();
    save(link);
  };
  box().oninput = () => {
    write(box().value);
    note("");
  };
  box().onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    byId("set-goal").click();
  };
}
