// The marks over a replay's scrub bar. Each kind has a lane, and marks that would hide each other form a bunch.

import { byId, el, morph } from "../dom.js";
import { capital, milestoneName, stopwatch } from "../words.js";

const DECISION_WIDTH = 3; // pixels; the style sets that of the others
const GAP = 2;
const MOST_LISTED = 200;

const nameOf = ({ kind, text }) => (kind === "milestone" ? milestoneName(text) : capital(text));

/** A bunch stands at its last mark, when all of it has happened. */
function bunched(marks, pixelsPerSecond, width) {
  const [bunches, open] = [[], {}];
  for (const mark of marks.toReversed()) {
    const { at, kind } = mark;
    const room = GAP + (kind === "decision" ? DECISION_WIDTH : width);
    if (open[kind] && (open[kind].at(-1).at - at) * pixelsPerSecond < room) open[kind].unshift(mark);
    else bunches.unshift((open[kind] = [mark]));
  }
  return bunches;
}

export function closeBunch() {
  byId("bunch").hidden = true;
}

function openBunch(bunch, share, goTo) {
  const entry = (mark) => {
    const onclick = () => {
      closeBunch();
      goTo(mark);
    };
    return el("li", el("button.plain", { onclick }, el("time", stopwatch(mark.at)), nameOf(mark)));
  };
  const list = byId("bunch");
  list.replaceChildren(...bunch.slice(-MOST_LISTED).map(entry));
  Object.assign(list.style, { left: `${100 * share}%`, translate: `${-100 * share}%` });
  list.hidden = false;
}

export function drawMarks(marks, length, goTo) {
  const bar = byId("marks");
  const width = parseFloat(getComputedStyle(bar).getPropertyValue("--mark"));
  const pin = (bunch) => {
    const { at, kind, text } = bunch.at(-1);
    const label =
      bunch.length > 1 ? `${bunch.length} ${kind}s, up to ${stopwatch(at)}` : `${stopwatch(at)} ${kind}: ${text}`;
    const share = at / (length || 1);
    const onclick = () => {
      goTo(bunch.at(-1));
      if (bunch.length > 1) openBunch(bunch, share, goTo);
    };
    const small = kind === "decision";
    const attributes = { title: label, "aria-label": label, style: `left: ${100 * share}%`, tabindex: small ? -1 : 0 };
    return el(
      `button.${kind}`,
      { ...attributes, onclick },
      !small && bunch.length > 1 && (bunch.length > 99 ? "+" : bunch.length),
    );
  };
  morph(bar, bunched(marks, bar.clientWidth / (length || 1), width).map(pin));
}
