// Pieces that the side panel's pages share.

import { el } from "../dom.js";

/** A titled list, or the words `empty` in its place. With neither, nothing. */
export function part(title, rows, empty = "") {
  const body = rows.length ? el("ul.rows", rows) : el("p.muted", empty);
  return el("section", { hidden: !rows.length && !empty }, el("h3", title), body);
}

export const row = (main, ...details) =>
  el(
    "li",
    el("span", main),
    details.filter(Boolean).map((detail) => el("small", detail)),
  );

export const verbatim = (title, value) =>
  value && [el("h3", title), el("pre", typeof value === "string" ? value : JSON.stringify(value, null, 2))];
