/** One step of a path, which no system reads as more. */
export const safeFileName = (name: string): string =>
  name.replaceAll(/[\\/:*?"<>|\p{Cc}]/gu, '_').replace(/^\.*$|^__proto__$/, '_');

/** A relative path that stays inside its folder. */
export const safePath = (path: string): string =>
  path
    .split(/[\\/]+/)
    .filter(Boolean)
    .map(safeFileName)
    .join('/') || '_';

/** `name`, or else `name-2`, `name-3`…, with the number before any extension. */
export function freeName(name: string, taken: Iterable<string>): string {
  const used = new Set(Array.from(taken, (other) => other.toLowerCase()));
  let free = name;
  for (let count = 2; used.has(free.toLowerCase()); count++) free = name.replace(/(\.[A-Za-z]+)?$/, `-${count}$1`);
  return free;
}
