// Words over the world: a great moment, why the hero stands still, and the end of the run.

import { byId, el, morph } from "../dom.js";
import { count, counted, milestoneName } from "../words.js";
import { send } from "./orders.js";
import { worldDetails } from "./world.js";

const CELEBRATION = 3500; // milliseconds
const ABSENCES = { connecting: "Entering the world", reconnecting: "Finding the way back", dead: "Fallen" };
const HALTS = {
  paused: "On hold: only its reflexes act, and orders wait.",
  staying: "Staying here until your next order.",
};
let celebration = null;
let endingClosed = false;

export function resetBanners() {
  [celebration, endingClosed] = [null, false];
}

function headline({ picture, lost, trouble, ended, replay }) {
  if (ended !== null) return null;
  if (lost) return { small: trouble, large: "Waiting for the bot" };
  if (picture.question) return replay && { large: "The login waits for an answer" };
  if (ABSENCES[picture.status]) return { large: ABSENCES[picture.status] };
  if (picture.host?.paused) return { large: "The world is paused" };
  return celebration?.until > Date.now() && { small: "Milestone", large: celebration.text };
}

function halt({ status, staying }) {
  const text = status === "playing" && staying ? HALTS.staying : HALTS[status];
  return text && [el("span", text), el("button.prime", { onclick: () => send("resume") }, "Resume")];
}

function ending({ picture, ended }) {
  const { milestones = {}, deaths = 0 } = picture.tally;
  const close = () => {
    endingClosed = true;
    byId("ending").hidden = true;
  };
  const figures = [`Tick ${count(picture.tick)}`, counted(Object.keys(milestones).length, "milestone")];
  return [
    el("h2", ended ? "The game is over" : "The run has ended"),
    el("p", ended || "If you did not stop it, the terminal says why. This page picks up when it is started again."),
    worldDetails(picture) || el("p.muted", [...figures, counted(deaths, "death")].join(" · ")),
    el("p.muted", "To watch a recorded run again: ", el("code", "questling replay")),
    el("button.plain", { onclick: close, "aria-label": "Close" }, "×"),
  ];
}

function fill(id, content) {
  byId(id).hidden = !content;
  morph(byId(id), content);
}

export function showBanners(link, fresh) {
  const milestone = fresh.findLast(({ kind }) => kind === "milestone");
  if (milestone) celebration = { text: milestoneName(milestone.text), until: Date.now() + CELEBRATION };
  const words = headline(link);
  morph(byId("banner"), words && el("div", el("small", words.small), el("strong", words.large)));
  fill("halt", !link.lost && halt(link.picture));
  fill("ending", link.ended !== null && !endingClosed && ending(link));
}
