// Puts the page together: one link to the run, and the panels that show it.

import { byId } from "./dom.js";
import { Link } from "./link.js";
import { resetBanners, showBanners } from "./panels/banners.js";
import { resetBarter } from "./panels/barter.js";
import { closeDecision, openDecision } from "./panels/decision.js";
import { openEditor, startEditor } from "./panels/editor.js";
import { showFeed } from "./panels/feed.js";
import { resetGoal, showGoal, startGoal } from "./panels/goal.js";
import { showHeader } from "./panels/header.js";
import { showHud } from "./panels/hud.js";
import { resetKeys, showKeys, startKeys } from "./panels/keys.js";
import { startModels } from "./panels/models.js";
import { showNow } from "./panels/now.js";
import { resetOrders, showReceipt, showVoice, startOrders } from "./panels/orders.js";
import { resetPlayer, showPlayer, startPlayer } from "./panels/player.js";
import { showProgress } from "./panels/progress.js";
import { showQuestion, startQuestion } from "./panels/question.js";
import { showTabs } from "./panels/tabs.js";
import { hasCompany, showWorld } from "./panels/world.js";

const PANELS = [showHud, showNow, showGoal, showFeed, showProgress, showTabs];
const RESETS = [
  resetBanners,
  resetBarter,
  resetGoal,
  resetKeys,
  resetOrders,
  resetPlayer,
  closeDecision,
  resetEditor,
];
let shown = [];

function resetEditor({ replay }) {
  if (replay) byId("editor").close();
  else if (byId("editor").open) openEditor();
}

function onPoll(fresh) {
  document.body.classList.toggle("replay", Boolean(link.replay));
  document.body.classList.toggle("offline", Boolean(link.lost));
  showHeader(link);
  showBanners(link, fresh);
  showQuestion(link);
  if (!link.picture) return;
  showKeys(link);
  showReceipt(link);
  if (link.replay) showPlayer(link);
  const current = [link.picture, link.events, link.earlier, link.decisions];
  if (current.every((part, index) => part === shown[index])) return;
  shown = current;
  showWorld(link, fresh);
  showVoice(hasCompany());
  for (const show of PANELS) show(link);
}

const link = new Link(onPoll, () => RESETS.forEach((reset) => reset(link)));

startGoal(link);
startModels();
// The second click of a double click would give an order twice, or land on a row that has moved under it.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest(":is(#panel, #talk, #question) button:not(#player *)")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

startOrders();
startQuestion();
startKeys(link);
startPlayer(link);
startEditor(link, openDecision);
link.keepUp();
