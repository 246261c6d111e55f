// What the hero is doing and why, and what the user must not miss: hunger, and the orders that have failed.

import { byId, el, morph } from "../dom.js";
import { capital } from "../words.js";

const ABSENCES = { connecting: "entering the world", reconnecting: "finding the way back", dead: "dead" };
const MOST_SEEN = 200;
const seen = () => JSON.parse(localStorage.seenFailures ?? "[]");

/** Out of the world, the state is still that of the last moment in it. An old recording has no `why`. */
function deedAndReason({ status, question, doing, why, thoughts }) {
  if (ABSENCES[status]) return [ABSENCES[status], question && "the login waits for your answer"];
  return [doing || "idle", why ?? thoughts];
}

export function now(picture) {
  const [deed, reason] = deedAndReason(picture);
  return [
    el("p.doing", el("span.muted", "Now "), deed),
    el("p.why", { hidden: !reason }, el("span.muted", "Why "), reason),
  ];
}

/** The latest that the user has not put away. */
function failure(link) {
  const [key, old] = [({ id }) => `${link.source} ${id}`, seen()];
  const unseen = (link.picture.failures ?? []).filter((each) => !old.includes(key(each)));
  const latest = unseen.at(-1);
  if (!latest) return null;
  const onclick = () => {
    localStorage.seenFailures = JSON.stringify([...seen(), key(latest)].slice(-MOST_SEEN));
    showNow(link);
  };
  return el(
    "div",
    el("span", `“${latest.text}” failed: ${latest.detail}`),
    unseen.length > 1 && el("small", `${unseen.length - 1} more`),
    el("button.plain", { onclick, "aria-label": "Dismiss the failure" }, "×"),
  );
}

export function showNow(link) {
  const { picture } = link;
  const warning = !picture.party?.length && picture.warning;
  morph(byId("now"), now(picture));
  morph(byId("alerts"), warning && el("p", capital(`${picture.name} is ${warning}.`)), !link.replay && failure(link));
}
