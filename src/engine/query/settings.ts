// Lets a rule be a plain test that still never takes an unknown for false.
import { child, entriesOf, itemsOf, type Node } from '../document/tree/tree.ts';
import type { FactItem, ListKind } from '../model/facts.ts';
import { isUnknown, knownText } from '../resolve/context.ts';
import { fingerprint } from '../resolve/normal-form.ts';
import { choiceOf } from '../resolve/uses.ts';
import { inside, isSite, type Located, type Spot } from './site.ts';
import { referrersOf, resourceAt } from './survey.ts';
import { valueOf, type Value } from './value.ts';
import { branches, isOpen } from './walk.ts';

interface Reader {
  readonly doubt: () => void;
  /** Whether a value changes through what it refers to, though it is written as before. */
  readonly moves?: ((node: Node) => boolean) | undefined;
  /** Told of each value that is read as text, and of each resource that is looked into. */
  readonly note?: ((seen: Spot | Located, isUnread?: boolean) => void) | undefined;
}

/** Reads values by dotted path. Whatever it has to answer without knowing, it reports to its reader. */
export class Settings {
  /** Nothing where no value is written. */
  readonly spot: Spot | undefined;
  private readonly reader: Reader;

  constructor(spot: Spot | undefined, reader: Reader) {
    this.spot = spot;
    this.reader = reader;
  }

  at(path: string): Settings {
    // Most of all rules' time is spent here, and most paths are one name.
    if (!path.includes('.')) return path === '' ? this.entry() : this.entry(path);
    return this.entry(...path.split('.').filter(Boolean));
  }

  /** For keys that may hold dots. */
  entry(...keys: string[]): Settings {
    let { spot } = this;
    for (const key of keys) {
      if (isUnknown(spot?.node)) this.reader.doubt();
      const node = child(spot?.node, key);
      // A macro beside the keys may add this one.
      if (!node && spot?.node.kind === 'map' && isOpen(spot.node)) this.reader.doubt();
      spot = spot && node && inside(spot, node, key);
      if (spot && !choiceOf(node)) spot = branches(spot)[0];
      if (!spot) break;
    }
    if (choiceOf(spot?.node)) this.reader.doubt();
    return new Settings(spot, this.reader);
  }

  /** An empty text or list is as good as none. */
  has(path: string): boolean {
    const { spot } = this.at(path);
    const node = spot?.node;
    if (spot && knownText(node) === '') this.reader.note?.(spot);
    return node !== undefined && knownText(node) !== '' && !(node.kind === 'list' && node.items.length === 0);
  }

  text(path: string, absent = ''): string {
    const { spot } = this.at(path);
    const node = spot?.node;
    const isUnread = node !== undefined && (node.kind !== 'scalar' || isOpen(node));
    if (spot) this.reader.note?.(spot, isUnread);
    if (isUnread) this.reader.doubt();
    return knownText(node) ?? absent;
  }

  isOn(path: string, absent = false): boolean {
    return this.text(path, String(absent)).toLowerCase() === 'true';
  }

  /** `NaN` where it is absent, which no comparison holds of. */
  number(path: string): number {
    return Number(this.text(path, 'absent'));
  }

  /** Equal for equal values of one stack. */
  print(path = ''): string {
    const node = this.at(path).spot?.node;
    return node ? `${fingerprint(node)}${this.reader.moves?.(node) ? ' anew' : ''}` : '';
  }

  items(path: string): Settings[] {
    const { spot } = this.at(path);
    if (isUnknown(spot?.node)) this.reader.doubt();
    return spot ? itemsOf(spot.node).map((item, index) => new Settings(inside(spot, item, index), this.reader)) : [];
  }

  /** The keys of a map. */
  keys(path = ''): string[] {
    const node = this.at(path).spot?.node;
    if (isOpen(node)) this.reader.doubt();
    return [...entriesOf(node).keys()];
  }

  /** The value with a hole for each unknown part, which is no doubt. Equal texts are equal values, across stacks too. */
  value(path = ''): Value | undefined {
    const { spot } = this.at(path);
    if (spot) this.reader.note?.(spot);
    return spot && isSite(spot) ? valueOf(spot) : undefined;
  }

  /** The resource that a value names, if it is at hand. */
  target(path = ''): Located | undefined {
    const { spot } = this.at(path);
    return spot && isSite(spot) ? resourceAt(spot) : undefined;
  }

  /** What the account's facts say of the id that stands here. */
  fact(path: string, kind: ListKind): FactItem | undefined {
    const { spot } = this.at(path);
    return spot && isSite(spot) ? spot.scope.stack.account?.item(kind, this.value(path)?.text ?? '') : undefined;
  }

  /** A question apart: nothing where its answer is not sure, and that casts no doubt on the rest. */
  sure<Answer>(question: (it: Settings) => Answer): Answer | undefined {
    let isSure = true;
    const answer = question(new Settings(this.spot, { ...this.reader, doubt: () => void (isSure = false) }));
    return isSure ? answer : undefined;
  }

  /** The sure answers for the items of a list. They prove what they show, whatever the other items are. */
  known<Answer>(path: string, question: (item: Settings) => Answer): NonNullable<Answer>[] {
    const items = this.sure((it) => it.items(path)) ?? [];
    return items.flatMap((item) => {
      const answer = new Settings(item.spot, this.reader).sure((one) => question(one.at('')));
      return answer === undefined || answer === null ? [] : [answer];
    });
  }

  /** A list's items by the value of one of their keys. */
  by(path: string, key: string): Map<string, Settings> {
    return new Map(this.items(path).map((item) => [item.print(key), item]));
  }

  /** A resource with its attributes, such as its `UpdatePolicy`. */
  whole(resource: Located): Settings {
    this.reader.note?.(resource);
    return new Settings(resource.site, this.reader);
  }

  /** The properties of a resource. */
  of(resource: Located): Settings {
    return this.whole(resource).at('Properties');
  }

  /** The properties of the resource that a value names. One that is not at hand, or is of another type, is a doubt. */
  follow(path: string, type: string): Settings {
    const target = this.target(path);
    if (target?.type === type) return this.of(target);
    this.reader.doubt();
    return new Settings(undefined, this.reader);
  }

  /** The properties of each resource of a type that names `target` at a route. One that may not be created is a doubt. */
  naming(target: Located, type: string, route: string): Settings[] {
    const found = referrersOf(target).filter((one) => one.resource.type === type && one.route === route);
    const isSure = found.every(({ site }) =>
      site.when.every(({ key, value }) => target.site.when.some((own) => own.key === key && own.value === value)),
    );
    if (!isSure) this.reader.doubt();
    return Array.from(new Set(found.map(({ resource }) => resource)), (resource) => this.of(resource));
  }
}

/** Nothing where the answer rests on a value that is not known. */
export function ask<Answer>(
  question: (read: (spot: Spot, moves?: Reader['moves']) => Settings) => Answer,
  note?: Reader['note'],
): Answer | undefined {
  let isSure = true;
  const answer = question((spot, moves) => new Settings(spot, { doubt: () => void (isSure = false), moves, note }));
  return isSure ? answer : undefined;
}
