// The model's notes, which the user may rewrite.

import { el } from "../dom.js";
import { send } from "./orders.js";
import { row } from "./parts.js";

const editing = new Map(); // by hero: the notes as they were when editing began

function form(link, redraw) {
  const { name } = link.picture;
  const opened = editing.get(name);
  const close = () => {
    editing.delete(name);
    redraw();
  };
  async function onsubmit(event) {
    event.preventDefault();
    const typed = event.target.notes.value.split("\n").map((line) => line.trim());
    const addedMeanwhile = link.picture.notes.filter((note) => !opened.includes(note));
    const { error } = await send("notes", { notes: [...new Set([...typed, ...addedMeanwhile])].filter(Boolean) });
    if (!error) close();
  }
  return el(
    "form.notes",
    { onsubmit },
    el("textarea", { name: "notes", rows: 7, "aria-label": "The notes, one a line" }, opened.join("\n")),
    el(
      "div.buttons",
      el("button.prime", "Save the notes"),
      el("button", { type: "button", onclick: close }, "Cancel"),
      el("small", "One a line"),
    ),
  );
}

export function notes(link, redraw) {
  const { name, notes: lines, mind } = link.picture;
  const opened = editing.has(name);
  const edit = () => {
    editing.set(name, lines);
    redraw();
    document.querySelector(".notes textarea").focus();
  };
  const list = () =>
    lines.length
      ? el(
          "ul.rows",
          lines.map((line) => row(line)),
        )
      : el("p.muted", "None yet. The model reads them in every plan.");
  return el(
    "section",
    { hidden: !lines || (!lines.length && mind.status === "off") },
    el(
      "div.heading",
      el("h3", "The model's notes"),
      !link.replay && !opened && el("button", { onclick: edit }, "Edit the notes"),
    ),
    lines && (opened && !link.replay ? form(link, redraw) : list()),
  );
}
