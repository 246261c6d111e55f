// Gives the stage to the renderer that the view asks for: static/worlds/<kind>.js.

import { useArt } from "../art/gallery.js";
import { byId } from "../dom.js";
import * as grid from "../worlds/grid.js";
import * as text from "../worlds/text.js";
import { atTheControls, order } from "./orders.js";

let wanted = "";
let renderer = null;
let extras = {}; // what the world's modules export besides drawing

export function commandFor(key, followsAnother) {
  if (renderer?.key) return renderer.key(key, followsAnother);
  return key === "use" ? null : key;
}

export const takesKeys = () => Boolean(renderer?.key);
export const hasCompany = () => !extras.alone;
export const worldDetails = (picture) => extras.details?.(picture);

/** The two usual renderers come with the page, which then has them even if the bot is away. */
const USUAL = new Map(Object.entries({ grid, text }));
const load = (name) => USUAL.get(name) ?? import(`../worlds/${name.replace(/\W/g, "")}.js`).catch(() => null);

async function open(link, name) {
  const { kind, art } = link.picture.view;
  const [module, more] = await Promise.all([load(kind), art && load(art)]);
  if (wanted !== name || renderer) return;
  useArt(more || {});
  extras = { ...module, ...more };
  link.picture = { ...link.picture }; // so that the panels are drawn again, to suit this world
  renderer = (module ?? text).create(byId("stage"), {
    order: (body) => !link.replay && order(body),
    get manual() {
      return atTheControls(link);
    },
    get party() {
      return link.heroes.filter(({ name, at }) => at && name !== link.picture.name);
    },
  });
  renderer.show(link.picture, []);
}

export function showWorld(link, fresh) {
  const { kind, world } = link.picture.view;
  const name = `${link.source} ${kind} ${world}`;
  if (name === wanted) return renderer?.show(link.picture, fresh);
  wanted = name;
  renderer?.stop();
  [renderer, extras] = [null, {}];
  byId("stage").replaceChildren();
  open(link, name);
}
