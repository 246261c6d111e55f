// The side panel, and which of its pages is open.

import { byId, el, morph } from "../dom.js";
import { barter } from "./barter.js";
import { calls } from "./calls.js";
import { guide } from "./guide.js";
import { journal } from "./journal.js";
import { memory } from "./memory.js";
import { menu } from "./menu.js";
import { mind } from "./mind.js";
import { hasCompany } from "./world.js";

const PAGES = {
  Mind: mind,
  Menu: menu,
  Memory: memory,
  Journal: journal,
  Guide: guide,
  Decisions: calls,
  Barter: barter,
};
const putAside = new Map();
let open = "Mind";
let shown = "";
let pressed = false; // lists change on every tick, and a click must land on the row that it began on

byId("panel").onpointerdown = ({ target, button }) => (pressed = !button && Boolean(target.closest("button")));
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (pressed = false));

/** A page is put aside whole, so that what is half typed in it is there when its hero and tab come back. */
function turnPanel(key) {
  if (key === shown) return;
  const panel = byId("panel");
  putAside.set(shown, [...panel.childNodes]);
  panel.replaceChildren(...(putAside.get(key) ?? []));
  [shown, pressed] = [key, false];
}

const keepsJournal = ({ sheet = {}, reports = [] }) => "career" in sheet || reports.length > 0;

export function showTabs(link) {
  const trades = link.picture.view.offers && hasCompany() && !link.replay;
  const lacking = { Barter: !trades, Guide: !link.picture.view.guide, Journal: !keepsJournal(link.picture) };
  const names = Object.keys(PAGES).filter((name) => !lacking[name]);
  const [tabs, panel] = [byId("tabs"), byId("panel")];
  const current = names.includes(open) ? open : "Mind";
  const turnTo = (name) => {
    open = name;
    showTabs(link);
    tabs.querySelector("[aria-selected=true]").focus();
  };
  const tab = (name) => {
    const badge =
      name === "Barter" && link.picture.view.offers.length > 0 && el("i.badge", { title: "An offer is open" });
    const marks = { role: "tab", "aria-selected": String(name === current), tabindex: name === current ? 0 : -1 };
    return el("button", { ...marks, onclick: () => turnTo(name) }, name, badge);
  };
  tabs.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    turnTo(names.at((names.indexOf(current) + step) % names.length));
  };
  morph(tabs, names.map(tab));
  turnPanel(`${link.picture.name} ${current}`);
  panel.ariaLabel = current;
  const page = PAGES[current](link, () => showTabs(link));
  if (!pressed) morph(panel, page);
}
