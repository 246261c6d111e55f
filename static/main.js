// Puts the page together: one link to the run, and the panels that show it.

import { Link } from "./link.js";
import { openDecision } from "./panels/decision.js";
import { startEditor } from "./panels/editor.js";
import { showFeed } from "./panels/feed.js";
import { showHeader } from "./panels/header.js";
import { showBanner, showHud } from "./panels/hud.js";
import { showKeys, startKeys } from "./panels/keys.js";
import { showReceipt, showVoice, startOrders } from "./panels/orders.js";
import { showPlayer } from "./panels/player.js";
import { showProgress } from "./panels/progress.js";
import { showTabs } from "./panels/tabs.js";
import { hasCompany, showWorld } from "./panels/world.js";

const PANELS = [showHud, showFeed, showReceipt, showProgress, showTabs];
let shown = [];

const link = new Link((fresh, restarted) => {
  document.body.classList.toggle("replay", Boolean(link.replay));
  showHeader(link);
  showBanner(link, fresh, restarted);
  if (!link.picture) return;
  showKeys(link);
  if (link.replay) showPlayer(link);
  const current = [link.picture, link.events, link.decisions];
  if (current.every((part, index) => part === shown[index])) return;
  shown = current;
  showWorld(link, fresh);
  showVoice(hasCompany());
  for (const show of PANELS) show(link);
});

startOrders();
startKeys(link);
startEditor(link, openDecision);
link.keepUp();
