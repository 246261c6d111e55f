// The list of model calls.

import { el } from "../dom.js";
import { capital, clock, count, spoken } from "../words.js";
import { openDecision } from "./decision.js";
import { part } from "./parts.js";

/** A model that ignores its schema can put anything in any field. */
function gist({ fault, answer }) {
  const { action, then, calls, say } = answer;
  if (fault) return fault;
  if (action && typeof action === "string") {
    const steps = [...(action === "own_plan" ? [] : [spoken(action)]), ...(Array.isArray(then) ? then : [])];
    return capital(steps.join(", then ")) || "Keep to the plan";
  }
  if (Array.isArray(calls) && calls.every((call) => typeof call?.name === "string"))
    return calls.map(({ name }) => name).join(", ");
  if (!say && Array.isArray(then) && then.length) return capital(then.join(", then "));
  return typeof say === "string" ? say : JSON.stringify(answer);
}

export function calls(link) {
  const call = (each) =>
    el(
      "li.choice.call",
      el(
        "button",
        { onclick: () => openDecision(link, each.number) },
        el(each.fault ? "span.bad" : "span", el("span.tag", each.purpose), gist(each)),
        el(
          "small",
          `${clock(each.at)} · ${each.cause} · ${each.latency.toFixed(1)} s · ${count(each.input_tokens + each.output_tokens)} tokens`,
        ),
      ),
    );
  const none =
    link.picture.mind.status === "off"
      ? "No model is set up, so none is asked. Choose one beside the goal."
      : "None yet.";
  return part("Model calls · open one to see all of it", link.decisions.toReversed().map(call), none);
}
