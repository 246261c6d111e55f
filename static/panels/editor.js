// The prompt editor. Unsaved edits stay in the page, and count in the preview and in "ask again".

import { get, heroName, post } from "../api.js";
import { byId, el, morph } from "../dom.js";
import { count } from "../words.js";
import { verbatim } from "./parts.js";

const REFRESH = 2000; // the preview follows the game
const AFTER_TYPING = 200;
const desks = new Map(); // each hero has files of its own
let name = "";
let subject = 0; // the decision that the editor was opened from
let timer;

const files = () => desks.get(heroName()) ?? desks.set(heroName(), new Map()).get(heroName());
const edited = (file) => file.draft !== undefined && file.draft !== file.text;

export const drafts = () =>
  Object.fromEntries([...files().values()].filter(edited).map((file) => [file.name, file.draft]));

function note(text, bad = false) {
  morph(byId("saved"), el(bad ? "span.bad" : "span.muted", text));
}

function drawFiles() {
  const tab = (file) =>
    el(
      "button",
      { "aria-pressed": String(file.name === name), onclick: () => turnTo(file.name) },
      file.name,
      edited(file) && el("i.badge", { title: "Unsaved" }),
    );
  morph(byId("files"), [...files().values()].map(tab));
}

async function preview() {
  const asked = (timer = setTimeout(() => byId("editor").open && preview(), REFRESH));
  const {
    error,
    problem,
    system,
    prompt,
    tokens,
    notes = [],
  } = await post("prompts/preview", { name, drafts: drafts() });
  if (asked !== timer) return;
  const texts = [verbatim("Prompt", prompt), verbatim("System text", system)];
  morph(
    byId("preview"),
    el("p.muted", "As it would be sent now", tokens && `: about ${count(tokens)} tokens`),
    [error, problem, ...notes].filter(Boolean).map((text) => el("p.notice", text)),
    /turn|chat|order/i.test(name) ? texts : texts.reverse(),
  );
}

function previewSoon(delay) {
  clearTimeout(timer);
  timer = setTimeout(preview, delay);
}

function turnTo(chosen) {
  name = chosen;
  const file = files().get(name);
  byId("source").value = file.draft ?? file.text;
  byId("filename").textContent = name;
  note(file.problem, true);
  drawFiles();
  previewSoon(0);
}

/** An edited file keeps the version that it was opened at, so that saving cannot overwrite a newer one. */
async function load() {
  const { error, files: found } = await get("prompts");
  if (error) return note(error, true);
  const kept = [...files()].filter(([, file]) => edited(file));
  desks.set(heroName(), new Map([...found.map((file) => [file.name, file]), ...kept]));
  turnTo(files().has(name) ? name : found[0].name);
}

async function save() {
  const file = files().get(name);
  const saved = await post("prompts/save", { name, text: byId("source").value, version: file.version });
  if (saved.error) return note(`Not saved. ${saved.error}`, true);
  Object.assign(file, saved);
  note("Saved. The hero uses it from its next decision.");
  drawFiles();
}

export async function openEditor(decision = 0) {
  subject = decision;
  byId("try").textContent = `Try it on ${decision ? `decision ${decision}` : "the last decision"}`;
  await load();
  byId("editor").showModal();
}

export function startEditor(link, openDecision) {
  byId("edit").onclick = () => openEditor();
  byId("leave").onclick = () => byId("editor").close();
  byId("save").onclick = save;
  byId("revert").onclick = () => {
    delete files().get(name).draft;
    load();
  };
  byId("try").onclick = () => {
    const purpose = name.match(/chat|order/i)?.[0].toLowerCase() ?? "plan";
    const number = subject || link.decisions.findLast((each) => each.purpose === purpose)?.number;
    if (number) openDecision(link, number, true);
    else note(`There is no ${purpose} decision to try it on yet.`, true);
  };
  byId("source").oninput = ({ target }) => {
    files().get(name).draft = target.value;
    note("");
    drawFiles();
    previewSoon(AFTER_TYPING);
  };
  byId("editor").onkeydown = (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  };
  addEventListener("beforeunload", (event) => {
    if ([...desks.values()].some((desk) => [...desk.values()].some(edited))) event.preventDefault();
  });
}
