// Numbers and names as people say them.

export const spoken = (name) => name.replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
/** "first_wood" is "First wood", and "rooms_10" is "10 rooms". */
export function milestoneName(id) {
  const [, noun, number] = id.match(/^([a-z]+)s[_ ](\d+)$/) ?? [];
  return noun ? counted(Number(number), noun) : capital(spoken(id));
}
export const goods = (items) =>
  Object.entries(items)
    .map(([item, n]) => `${n} ${spoken(item)}`)
    .join(", ");
export const clock = (at) =>
  new Date(at * 1000).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

export function duration(seconds) {
  const whole = Math.max(0, Math.round(seconds));
  if (whole < 100) return `${whole} s`;
  const minutes = Math.round(whole / 60);
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** 1:05, or 2:01:05. */
export function stopwatch(seconds) {
  const pad = (part) => String(Math.floor(part) % 60).padStart(2, "0");
  const head = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${pad(seconds / 60)}` : Math.floor(seconds / 60);
  return `${head}:${pad(seconds)}`;
}
