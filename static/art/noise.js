// Randomness that depends only on place, so that the world looks the same on every visit.

export function hash(x, y, salt = 0) {
  let n = Math.imul(x, 374761393) ^ Math.imul(y, 668265263) ^ Math.imul(salt + 1, 1274126177);
  n = Math.imul(n ^ (n >>> 13), 1103515245);
  return ((n ^ (n >>> 16)) & 0xffffff) / 0x1000000;
}

export const ease = (t) => t * t * (3 - 2 * t);
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Smooth noise from 0 to 1, with features about one unit across. It repeats after `period`, a power of two. */
export function noise(x, y, salt = 0, period = 1 << 20) {
  const left = Math.floor(x) & (period - 1);
  const top = Math.floor(y) & (period - 1);
  const right = (left + 1) & (period - 1);
  const bottom = (top + 1) & (period - 1);
  const across = ease(x - Math.floor(x));
  const upper = hash(left, top, salt) * (1 - across) + hash(right, top, salt) * across;
  const lower = hash(left, bottom, salt) * (1 - across) + hash(right, bottom, salt) * across;
  return upper + (lower - upper) * ease(y - Math.floor(y));
}

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** An ordered dither, from -0.5 to 0.5. */
export const dither = (x, y) => (BAYER[(y & 3) * 4 + (x & 3)] + 0.5) / 16 - 0.5;

/** The colour of a ramp (dark to light) at a level from 0 to 1. */
export const tone = (ramp, level) => ramp[clamp(Math.floor(level * ramp.length), 0, ramp.length - 1)];

export const seedOf = (name) => [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) | 0, 7);

/** A ramp of five for something that has no art of its own. */
export function rampFor(name, saturation = 0.42) {
  const hue = hash(seedOf(name), 1) * 12;
  return [0.24, 0.34, 0.44, 0.54, 0.68].map((light) => {
    const channel = (offset) => {
      const k = (offset + hue) % 12;
      const value = light - saturation * Math.min(light, 1 - light) * clamp(Math.min(k - 3, 9 - k), -1, 1);
      return Math.round(value * 255)
        .toString(16)
        .padStart(2, "0");
    };
    return `#${channel(0)}${channel(8)}${channel(4)}`;
  });
}
