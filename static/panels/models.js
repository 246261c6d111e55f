// Choosing a model while the hero plays. A key only ever goes from here to the bot.

import { get, post } from "../api.js";
import { byId, el, morph } from "../dom.js";

const KEY_PAGE = "https://aistudio.google.com/apikey";
const SERVICES = {
  gemini: {
    title: "Gemini",
    fields: ["key", "name"],
    about: () => [
      "Google's models. It takes a minute to ",
      el("a", { href: KEY_PAGE, target: "_blank", rel: "noreferrer" }, "get a free key"),
      ".",
    ],
  },
  ollama: { title: "Ollama", fields: ["address", "name"], about: () => "A model on your own machine, with no quota." },
  openai: {
    title: "OpenAI and alike",
    fields: ["address", "key", "name"],
    about: () => "Any server of chat completions, such as OpenRouter, Groq, LM Studio or llama.cpp.",
  },
};
const FIELDS = ["address", "key", "name"];
let setUp = null; // what the bot has: GET /api/models
let service = "gemini";
let installed = {};
let listings = 0;

const field = (name) => byId(`model-${name}`);
const shortName = (spec) => spec.replace(/^\w+:/, "");
const result = (...lines) => morph(byId("model-result"), lines);

function keyHint() {
  if (!setUp.services[service].has_key) return "";
  return field("address").value.trim() ? "A new address needs its own key" : "Blank keeps the saved key";
}

function installedModels() {
  const pick = (name) => () => {
    field("name").value = name;
    draw();
  };
  const button = (name) =>
    el("button", { type: "button", "aria-pressed": String(field("name").value === name), onclick: pick(name) }, name);
  if (!installed.models) return el("p.muted", installed.error ?? "Looking for its models…");
  return installed.models.length ? installed.models.map(button) : el("p.muted", "It has no models yet. Pull one.");
}

function draw() {
  const { address, usual } = setUp.services[service];
  const { fields, about } = SERVICES[service];
  const tab = ([name, { title }]) =>
    el("button", { type: "button", "aria-pressed": String(name === service), onclick: () => turnTo(name) }, title);
  morph(byId("services"), Object.entries(SERVICES).map(tab));
  morph(byId("in-use"), setUp.in_use.length ? `In use: ${setUp.in_use.join(", then ")}.` : "No model is in use.");
  byId("drop-model").hidden = !setUp.in_use.length;
  morph(byId("about-service"), about());
  for (const name of FIELDS) field(name).parentNode.hidden = !fields.includes(name);
  field("address").placeholder = address;
  field("key").placeholder = keyHint();
  field("name").placeholder = usual.length ? `${shortName(usual[0])}, unless you name another` : "";
  byId("installed").hidden = service !== "ollama";
  morph(byId("installed"), service === "ollama" && installedModels());
  byId("about-key").hidden = !fields.includes("key");
  morph(
    byId("about-key"),
    `The key is kept in ${setUp.file}, for your account alone.`,
    !isSecureContext && el("span.bad", " From this device it crosses the network unencrypted."),
  );
}

async function listInstalled() {
  if (service !== "ollama") return;
  const listing = ++listings;
  installed = {};
  draw();
  const answer = await post("models/ollama", { address: field("address").value });
  if (listing !== listings) return;
  installed = answer;
  draw();
}

/** What was typed for one service must not go to another. */
function turnTo(chosen) {
  service = chosen;
  for (const name of FIELDS) field(name).value = "";
  const [only, fallback] = setUp.in_use;
  if (only?.startsWith(`${service}:`) && !fallback) field("name").value = shortName(only);
  result();
  draw();
  listInstalled();
}

async function open() {
  const answer = await get("models");
  if (answer.error) return morph(byId("goal-note"), el("span.bad", answer.error));
  setUp = answer;
  turnTo(setUp.in_use[0]?.split(":")[0] ?? service);
  byId("models").showModal();
}

async function use(event) {
  event.preventDefault();
  const [address, key, model] = FIELDS.map((name) => field(name).value);
  byId("use-model").disabled = true;
  result(el("p.muted", "Making one small call…"));
  const answer = await post("models", { service, address, key, model });
  byId("use-model").disabled = false;
  showChange(answer, " It decides from now on.");
}

function showChange(answer, ending = "") {
  if (answer.error) return result(el("p.notice.bad", answer.error));
  setUp = answer;
  turnTo(service);
  result(
    el("p.works", answer.text + ending),
    answer.unsaved && el("p.notice", `That holds for this run only. ${answer.unsaved}`),
  );
  byId("leave-models").focus();
}

export function startModels() {
  byId("choose-model").onclick = open;
  byId("leave-models").onclick = () => byId("models").close();
  byId("models").onclose = () => (field("key").value = "");
  byId("drop-model").onclick = async () => showChange(await post("models/off", {}));
  byId("model-form").onsubmit = use;
  byId("model-form").oninput = draw;
  field("address").onchange = listInstalled;
}
