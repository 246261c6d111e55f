// Calls to the API, about the hero that the page is showing.

import { byId } from "./dom.js";

export const heroName = () => new URLSearchParams(location.search).get("hero") ?? "";

export function chooseHero(name) {
  history.replaceState(null, "", name ? `?${new URLSearchParams({ hero: name })}` : location.pathname);
}

byId("unlock").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.token = byId("token").value.trim();
  byId("lock").close();
};

function askForToken() {
  byId("wrong-token").hidden = !sessionStorage.token;
  if (!byId("lock").open) byId("lock").showModal();
}

/** The answer as an object. It never throws: a failure has `error`, and `code` if the server gave one. */
async function call(route, query, options) {
  const bytes = new TextEncoder().encode(sessionStorage.token ?? "");
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${String.fromCharCode(...bytes)}` };
  try {
    const response = await fetch(`api/${route}?${new URLSearchParams({ hero: heroName(), ...query })}`, {
      headers,
      ...options,
    });
    if (response.status === 401) askForToken();
    else byId("lock").close();
    return { ...(await response.json()), code: response.status };
  } catch {
    return { error: "Questling does not answer. Is it still running?" };
  }
}

export const get = (route, query = {}) => call(route, query, { signal: AbortSignal.timeout(10_000) });
export const post = (route, body = {}) => call(route, {}, { method: "POST", body: JSON.stringify(body) });
