// The four memories, the latest first.

import { el } from "../dom.js";
import { capital, duration, spoken } from "../words.js";
import { row } from "./parts.js";

const fold = (title, about, rows) =>
  el(
    "details.fold",
    { open: true },
    el("summary", el("h3", title), el("small", about)),
    rows.length ? el("ul.rows", rows) : el("p.muted", "Nothing yet."),
  );

export function memory({ picture: { memories, time } }) {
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
            : `${kind === "milestone" ? "★ " : ""}${capital(spoken(text))}`,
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
