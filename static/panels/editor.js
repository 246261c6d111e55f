// The prompt editor. Unsaved edits stay in the page, and count in the preview and in "ask again".

import { get, post } from "../api.js";
import { byId, el, morph } from "../dom.js";
import { count } from "../words.js";
import { anyEdited, drafts, edited, files, storeDrafts, takeFiles } from "./drafts.js";
import { verbatim } from "./parts.js";
import { whoGetsIt } from "./recipients.js";

export { drafts };

const REFRESH = 2000; // the preview follows the game
const AFTER_TYPING = 200;
let name = "";
let subject = 0; // the decision that the editor was opened from
let badLine = 0;
let timer;

const current = () => files().find((file) => file.name === name);
const isClosed = () => !byId("editor").open; // by now the page may show another hero, with other files
const anyModel = () => files().some((file) => file.used_by.length);
const isRoutines = (file) => /routines\.txt$/i.test(file.name); // the hero reads it, and no model
const unused = (file) => anyModel() && !file.used_by.length && !isRoutines(file);

function note(text, bad = false) {
  morph(byId("saved"), el(bad ? "span.bad" : "span.muted", text));
}

function whyUnused(file) {
  const twin = files().find((other) => other.used_by.length && other.name.endsWith(file.name.split("/").pop()));
  return `No model of this run is sent this file.${twin ? ` ${twin.used_by.join(" and ")} gets ${twin.name}.` : ""}`;
}

function warningOn(file) {
  if (file.problem) return `${file.problem} It cannot be edited here.`;
  if (file.outdated) return "The file has changed on disk since you began this edit.";
  return unused(file) ? whyUnused(file) : (file.passed_over ?? "");
}

function savedNote(file, link) {
  if (isRoutines(file)) return "Saved. The hero reads it at once.";
  if (file.used_by.length) return `Saved. ${file.passed_over || whoGetsIt(file, link)}`;
  if (anyModel()) return `Saved. ${whyUnused(file)}`;
  return "Saved. No model is set up, so only the simple orders and rules in goal.txt are read.";
}

/** The numbers hang on an unseen copy of the text, which wraps as the text does. */
function drawLines() {
  const lines = byId("source").value.split("\n");
  const line = (text, index) => el(index + 1 === badLine ? "div.wrong" : "div", text);
  morph(byId("lines"), lines.map(line));
}

function keepDrafts() {
  byId("edit").classList.toggle("unsaved", anyEdited());
  storeDrafts();
}

function draw() {
  const tab = (file) =>
    el(
      unused(file) ? "button.unused" : "button",
      { "aria-pressed": String(file.name === name), onclick: () => turnTo(file.name) },
      file.name,
      edited(file) && el("i.badge", { title: "Unsaved" }),
    );
  const file = current();
  morph(byId("files"), files().map(tab));
  byId("file-notice").textContent = warningOn(file);
  byId("file-notice").hidden = !warningOn(file);
  byId("source").readOnly = byId("save").disabled = Boolean(file.problem);
  byId("undo-revert").hidden = file.dropped === undefined;
  drawLines();
  keepDrafts();
}

/** Marks the line that an error names, such as "turn.txt, line 3: ...". */
function markLine(error = "") {
  const [, file, line] = error.match(/^(\S+), line (\d+)/) ?? [];
  badLine = file === (isRoutines(current()) ? "routines.txt" : name) ? Number(line) : 0;
  drawLines();
}

async function preview() {
  if (isClosed()) return;
  const asked = (timer = setTimeout(preview, REFRESH));
  const answer = await post("prompts/preview", { name, drafts: drafts() });
  if (asked !== timer || isClosed()) return;
  const { error, problem, system, prompt, tokens, routines, notes = [] } = answer;
  const notices = [error, problem, ...notes].filter(Boolean).map((text) => el("p.notice", text));
  if (routines) {
    const heading = el("p.muted", "As last saved. Type a routine's name as an order to start it.");
    morph(byId("preview"), heading, notices, verbatim("Routines", routines.join("\n") || "None yet."));
    return markLine(edited(current()) ? "" : notes[0]);
  }
  const texts = [verbatim("Prompt", prompt), verbatim("System text", system)];
  morph(
    byId("preview"),
    el("p.muted", "As it would be sent", !current().passed_over && " now", tokens && `: about ${count(tokens)} tokens`),
    notices,
    /(turn|chat|order|choose|answer)\.txt$/i.test(name) ? texts : texts.reverse(),
  );
  markLine(problem);
}

function previewSoon(delay) {
  clearTimeout(timer);
  timer = setTimeout(preview, delay);
}

function turnTo(chosen) {
  if (name !== chosen) byId("sheet").scrollTop = 0;
  name = chosen;
  badLine = 0;
  byId("source").value = current().draft ?? current().text;
  byId("filename").textContent = name;
  note("");
  draw();
  previewSoon(0);
}

/** The draft that is `dropping` goes only when the disk's version has come, which saving it again will need. */
async function load(dropping) {
  const { error, files: found } = await get("prompts");
  if (error) return note(error, true);
  const file = files().find((each) => each.name === dropping);
  if (file && edited(file)) Object.assign(file, { dropped: file.draft, draft: undefined });
  takeFiles(found);
  turnTo(current() ? name : found[0].name);
}

async function save(link) {
  const file = current();
  const saved = await post("prompts/save", { name, text: byId("source").value, version: file.version });
  if (!saved.error) Object.assign(file, saved, { outdated: false, dropped: undefined });
  if (isClosed()) return keepDrafts();
  if (saved.error) {
    markLine(saved.error);
    byId("lines").querySelector(".wrong")?.scrollIntoView({ block: "nearest" });
    return note(`Not saved. ${saved.error}`, true);
  }
  note(savedNote(file, link));
  const { files: found } = await get("prompts"); // a new goal or template may change which files are sent
  if (isClosed()) return keepDrafts();
  for (const { name: other, used_by, passed_over } of found ?? [])
    Object.assign(files().find((each) => each.name === other) ?? {}, { used_by, passed_over });
  draw();
}

function undoRevert() {
  Object.assign(current(), { draft: current().dropped, dropped: undefined });
  turnTo(name);
  byId("source").focus();
}

export async function openEditor(decision = 0) {
  subject = decision;
  byId("try").textContent = `Try it on ${decision ? `decision ${decision}` : "the last decision"}`;
  await load();
  byId("editor").showModal();
}

export function startEditor(link, openDecision) {
  let saving = Promise.resolve();
  // Each needs the version that the last one made.
  const saveInTurn = () => (saving = saving.then(() => save(link)).catch(reportError));
  byId("edit").onclick = () => openEditor();
  byId("edit").classList.toggle("unsaved", anyEdited());
  byId("leave").onclick = () => byId("editor").close();
  byId("save").onclick = saveInTurn;
  byId("revert").onclick = () => load(name);
  byId("undo-revert").onclick = undoRevert;
  byId("try").onclick = () => {
    const purpose = current().purpose;
    const number = subject || link.decisions.findLast((each) => each.purpose === purpose)?.number;
    if (number) openDecision(link, number, true);
    else note(`There is no ${purpose} decision to try it on yet.`, true);
  };
  byId("source").oninput = ({ target }) => {
    current().draft = target.value;
    note("");
    draw();
    previewSoon(AFTER_TYPING);
  };
  // On the window, since a button that hides itself takes the focus out of the dialog.
  addEventListener("keydown", (event) => {
    if (isClosed() || event.key?.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    saveInTurn();
  });
  addEventListener("beforeunload", (event) => anyEdited() && event.preventDefault());
}
