// Merely naming `localStorage` may throw, so each function does that anew.

export const read = (key) => localStorage.getItem(key) ?? undefined;
export const write = (key, text) => localStorage.setItem(key, text);
export const remove = (key) => localStorage.removeItem(key);

export function keysAfter(prefix) {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
}
