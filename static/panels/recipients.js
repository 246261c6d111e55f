// Which model will get a prompt file that has just been saved, and when.

import { modelStates } from "./status.js";

const HALTS = { manual: "you have the controls", paused: "the hero is on hold" };

/** Why no plan is being asked for. */
function halt({ status, staying, routine, orders }) {
  if (routine) return `the routine “${routine}” meets the goal`;
  if (staying) return "the hero is staying";
  return HALTS[status] ?? (orders.some((order) => order.status === "doing") && "an order is under way");
}

export function whoGetsIt({ used_by: users, purpose }, link) {
  const models = modelStates(link);
  const next = models.find(({ isOut, reason, until }) => !isOut && !(reason && until)) ?? models.find((it) => !it.isOut);
  const fate = (each) => {
    if (each.isOut) return `${each.model} will not be asked again: ${each.reason}`;
    if (each !== next && users.includes(next.model)) return "";
    if (each !== next) return `${each.model} gets it only if it is asked in the place of ${next.model}.`;
    const cause = purpose === "plan" && halt(link.picture);
    return `${each.model} gets it from its next call.${cause ? ` No plan is asked for while ${cause}.` : ""}`;
  };
  const fates = models.filter(({ model }) => users.includes(model)).map(fate);
  return fates.filter(Boolean).join(" ");
}
