// The tests that several services' rules share.
import type { Settings } from '../../query/settings.ts';
import type { Test, Update } from './update.ts';

export const shrinks: Test = ({ was, is }, path) => is.number(path) < was.number(path);

export const appears: Test = ({ was, is }, path) => !was.has(path) && is.has(path);

export const vanishes: Test = ({ was, is }, path) => was.has(path) && !is.has(path);

export const comesOrGoes: Test = ({ was, is }, path) => was.has(path) !== is.has(path);

export const switchesOn: Test = ({ was, is }, path) => !was.isOn(path) && is.isOn(path);

export const switchesOff: Test = ({ was, is }, path) => was.isOn(path) && !is.isOn(path);

/** Writing the default out, or leaving it out, is no change. */
export const differs = ({ was, is }: Update, path: string, byDefault = ''): boolean =>
  was.has(path) && is.has(path)
    ? was.print(path) !== is.print(path)
    : was.text(path, byDefault) !== is.text(path, byDefault);

/** `steps` are pairs such as `aurora>aurora-mysql`. */
export function goes(...steps: string[]): Test {
  return ({ was, is }, path) => steps.includes(`${was.text(path)}>${is.text(path)}`.toLowerCase());
}

/** It holds of the old version and of the new one. */
export function inBoth(holds: (side: Settings, path: string) => boolean): Test {
  return ({ was, is }, path) => holds(was, path) && holds(is, path);
}

/** It holds of one version, and not of the other. */
export function inOne(holds: (side: Settings, path: string) => boolean): Test {
  return ({ was, is }, path) => holds(was, path) !== holds(is, path);
}

/** The numbers of a version, in order: `8.0.mysql_aurora.3.04.0` is 8, 0, 3, 4, 0. */
export const versionIn = (settings: Settings, path: string): number[] =>
  (settings.text(path).match(/\d+/g) ?? []).map(Number);

/** By the numbers that both give, since `8.0` stands for any `8.0.x`. */
export function goesBack({ was, is }: Update, path: string): boolean {
  const [old, next] = [versionIn(was, path), versionIn(is, path)];
  const at = old.findIndex((number, index) => index < next.length && number !== next[index]);
  return (next[at] ?? 0) < (old[at] ?? 0);
}

/** How many items of a list come or go, told apart by `key`. */
export function turnover({ was, is }: Update, path: string, key: string): number {
  const [old, next] = [was.by(path, key), is.by(path, key)];
  return [...old.keys(), ...next.keys()].filter((name) => !old.has(name) || !next.has(name)).length;
}

/** Whether an item that both lists have differs in one of `parts`. */
export function editsItem({ was, is }: Update, path: string, key: string, ...parts: string[]): boolean {
  const next = is.by(path, key);
  return [...was.by(path, key)].some(([name, old]) =>
    parts.some((part) => next.has(name) && old.print(part) !== next.get(name)?.print(part)),
  );
}

export function dropsItem({ was, is }: Update, path: string, key: string): boolean {
  const next = is.by(path, key);
  return [...was.by(path, key).keys()].some((name) => !next.has(name));
}
