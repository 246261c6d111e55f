// One call to a model exactly as it went, and the same question put to the prompts as they are now.

import { get, post } from "../api.js";
import { byId, el, morph } from "../dom.js";
import { clock, count } from "../words.js";
import { drafts, openEditor } from "./editor.js";
import { verbatim } from "./parts.js";

let opened = 0; // so that an answer that comes late is not shown under another decision

const plain = (value) => (typeof value === "string" ? value : JSON.stringify(value));

function answers(before, after, models) {
  const names = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  const line = (name) => {
    const [then, now] = [plain(before[name] ?? ""), plain(after[name] ?? "")];
    return el(then === now ? "tr" : "tr.differs", el("th", { scope: "row" }, name), el("td", then), el("td", now));
  };
  const heading = (title, index) => el("th", title, el("small", models[index]));
  return el("table.answers", el("tr", el("td"), ["Then", "Asked again"].map(heading)), names.map(line));
}

/** The lines that only one of two texts has. */
function changes(title, before, after) {
  const [old, fresh] = [before.split("\n"), after.split("\n")];
  const only = (lines, others, tag) => lines.filter((line) => !others.includes(line)).map((line) => el(tag, line));
  return before !== after && [el("h3", title), el("pre", only(old, fresh, "del"), only(fresh, old, "ins"))];
}

function repeat(decision, again) {
  if (again.error) return el("p.notice", again.error);
  if (!again.answer) return el("p.muted", "Asking…");
  const answer = Array.isArray(again.answer) ? { calls: again.answer } : again.answer;
  const same = decision.system === again.system && decision.prompt === again.prompt;
  return [
    again.model !== decision.model &&
      el("p.notice", `${again.model} answered this time, and not ${decision.model}. That alone may explain a difference.`),
    answers(decision.answer, answer, [decision.model, again.model]),
    same && el("p.muted", "The prompt is unchanged, so no edit is behind any difference."),
    decision.chained && el("p.muted", "The first call also had the earlier turns of its chain; this one had none."),
    changes("Changed in the prompt", decision.prompt, again.prompt),
    changes("Changed in the system text", decision.system, again.system),
  ];
}

function draw(link, decision, again, ask) {
  const {
    number,
    purpose,
    model,
    tick,
    at,
    cause,
    latency,
    input_tokens: sent,
    output_tokens: got,
    chained,
  } = decision;
  const dialog = byId("decision");
  const facts = [
    model,
    `${clock(at)}, tick ${count(tick)}`,
    `${latency.toFixed(2)} s`,
    `${count(sent)} tokens in, ${count(got)} out`,
    chained && "follows the last reply",
  ];
  const repeatable = !link.replay && !["lab", "side"].includes(purpose);
  const edit = () => {
    dialog.close();
    openEditor(number);
  };
  const asking = Boolean(again && !again.answer && !again.error);
  morph(
    dialog,
    el(
      "div.bar",
      el("h2", `Decision ${number}`),
      el("span.muted.wide", `${purpose}: ${cause}`),
      repeatable && el("button", { onclick: edit }, "Edit the prompts"),
      repeatable &&
        el(
          "button.prime",
          { onclick: ask, disabled: asking, title: "It costs one call, and the hero does not act on the answer" },
          "Ask again",
        ),
      el("button", { onclick: () => dialog.close(), autofocus: true }, "Close"),
    ),
    el(
      "div.facts",
      facts.filter(Boolean).map((fact) => el("span.chip", fact)),
    ),
    el(
      "div.pair",
      el("section", { tabindex: 0 }, verbatim("Prompt", decision.prompt), verbatim("System text", decision.system)),
      el(
        "section",
        { tabindex: 0 },
        el("div.again", { role: "status" }, again && repeat(decision, again)),
        decision.fault && el("p.notice", decision.fault),
        verbatim("Reply", decision.reply || decision.answer),
        verbatim("Schema", decision.schema),
        verbatim("Tools", decision.tools.length > 0 && decision.tools),
      ),
    ),
  );
}

export function closeDecision() {
  opened++;
  byId("decision").close();
}

export async function openDecision(link, number, askAtOnce = false) {
  const mine = ++opened;
  const dialog = byId("decision");
  const decision = await get(`decisions/${number}`, link.moment());
  if (mine !== opened) return;
  async function ask() {
    show({});
    const again = await post(`decisions/${number}/again`, { drafts: drafts() });
    if (mine === opened) show(again);
  }
  function show(again) {
    draw(link, decision, again, ask);
    dialog.querySelector(".again").scrollIntoView({ block: "start" });
  }
  dialog.replaceChildren();
  if (decision.error)
    morph(
      dialog,
      el("div.bar", el("p.notice.wide", decision.error), el("button", { onclick: () => dialog.close() }, "Close")),
    );
  else draw(link, decision, null, ask);
  dialog.showModal();
  if (askAtOnce && !decision.error) ask();
}
