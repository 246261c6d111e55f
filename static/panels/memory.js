// The model's notes, the named places, and the four memories with the latest first.

import { el } from "../dom.js";
import { capital, duration, milestoneName, spoken } from "../words.js";
import { notes } from "./notes.js";
import { order } from "./orders.js";
import { part, row } from "./parts.js";

const fold = (title, about, rows) =>
  el(
    "details.fold",
    { open: true },
    el("summary", el("h3", title), el("small", about)),
    rows.length ? el("ul.rows", rows) : el("p.muted", "Nothing yet."),
  );

function namedPlace(name, replay) {
  const onclick = () => order({ text: `go to ${name}`, first: true });
  return el("li.action", el("span", name), !replay && el("button", { onclick, "aria-label": `Go to ${name}` }, "Go"));
}

export function memory(link, redraw) {
  const { memories, time, view } = link.picture;
  const {
    places = [],
    rumours = [],
    events = [],
    speech = [],
    regard = [],
    actions = [],
    scarcity = [],
    summary,
  } = memories;
  const ago = (when) => `${duration(time - when)} ago`;
  const latest = (rows) => rows.toSorted((a, b) => b.when - a.when).slice(0, 6);
  const contents = ({ name, things }) =>
    things
      .filter((thing) => thing !== name)
      .map(spoken)
      .join(", ");
  const resting = ({ banned_until: until }) => until > time && `withheld for ${duration(until - time)}`;
  const joined = (...details) => details.filter(Boolean).join(" · ");
  return [
    notes(link, redraw),
    part(
      "Named places",
      (view.named_places ?? []).map((each) => namedPlace(each.name, link.replay)),
    ),
    fold("Cells", "places seen, and hearsay", [
      ...latest(rumours).map((each) =>
        row([el("span.tag", "hearsay"), el("q", each.text)], joined(each.who, ago(each.when))),
      ),
      ...latest(places).map((each) => row(capital(spoken(each.name)), joined(contents(each), ago(each.when)))),
    ]),
    fold("Events", "what happened, and who said what", [
      ...(summary ? [row(el("em", capital(summary)))] : []),
      ...regard.map((each) =>
        row([el("span.tag", each.cheated > each.helped ? "grudge" : "debt"), each.who], each.last),
      ),
      ...latest([...events, ...speech]).map(({ kind, who, text, when }) =>
        row(
          kind === "speech"
            ? [`${who}: `, el("q", text)]
            : kind === "milestone"
              ? `★ ${milestoneName(text)}`
              : capital(spoken(text)),
          ago(when),
        ),
      ),
    ]),
    fold(
      "Actions",
      "what was tried",
      latest(actions).map((each) =>
        row(capital(each.label), joined(each.outcome, each.changed, resting(each), ago(each.when))),
      ),
    ),
    fold(
      "Scarcity",
      "what proved missing",
      scarcity.toReversed().map((each) => row(capital(each.reason), each.until && `until ${each.until}`)),
    ),
  ];
}
