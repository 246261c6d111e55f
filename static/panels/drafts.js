// Each hero's prompt files, with the edits that are not saved yet. Those outlast a reload of the page.
// Beside what the server gives, a file may have a `draft`, and the draft that "Reload from disk" `dropped`.

import { heroName } from "../api.js";

const byHero = new Map(JSON.parse(sessionStorage.drafts ?? "[]"));

export const files = () => byHero.get(heroName()) ?? [];
export const edited = (file) => file.draft !== undefined && file.draft !== file.text;
export const anyEdited = () => [...byHero.values()].flat().some(edited);

export function drafts() {
  const unsaved = files().filter(edited);
  return Object.fromEntries(unsaved.map((file) => [file.name, file.draft]));
}

export function storeDrafts() {
  sessionStorage.drafts = JSON.stringify([...byHero].map(([hero, own]) => [hero, own.filter(edited)]));
}

/** An edited file keeps the version that it was opened at, so that saving cannot overwrite a newer one. */
export function takeFiles(found) {
  const withEdits = (file) => {
    const old = files().find(({ name }) => name === file.name) ?? {};
    if (!edited(old)) return { ...file, dropped: old.dropped };
    return { ...file, draft: old.draft, version: old.version, outdated: old.version !== file.version };
  };
  byHero.set(heroName(), found.map(withEdits));
}
