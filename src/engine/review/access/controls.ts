// A resource's properties, cut down to those that bear on access.
import { fromPlain, type Json } from '../../document/tree/plain.ts';
import { child, entriesOf } from '../../document/tree/tree.ts';
import { upFrom, type Located, type Site } from '../../query/site.ts';
import { asParsed, fixed, valueOf, valuesAt, type Value } from '../../query/value.ts';
import { isLeaf, itemsAt, itemsIn } from '../../query/walk.ts';
import type { AccessEffect, ResourceType } from '../../resource-types/model.ts';
import { isNeutral, type Bearing } from './bearing.ts';
import { identityOf } from './cover.ts';
import { exceptionsOf, type TypeExceptions } from './exceptions.ts';
import { labelOf, type Label } from './labels.ts';
import type { Statement } from './statement.ts';
import { isOwn, linesOfScript, originOfCode, tellingValue, variableOpens, type Telling } from './telling-values.ts';

/** A value, or a map with what bears on access inside it. The items of a list, and the branches of an `If`, stand side by side. */
export interface Control {
  readonly site: Site;
  /** The keys from `Properties`. */
  readonly route: readonly string[];
  readonly bearing: Bearing;
  readonly value?: Value;
  /** A statement holds the value, so the comparison of statements judges it. */
  readonly isRead?: boolean;
  readonly inner: ReadonlyMap<string, readonly Control[]>;
  /** What tells it from the other items of its list. */
  readonly name?: string | undefined;
  /** Equal for equal controls. */
  readonly print: string;
}

const trailOf = (site: Site): string[] => [...upFrom(site)].flatMap(({ key }) => key?.toString() ?? []).reverse();

/** By the way to it: whether each value or policy document that statements were read from only limits. */
function readBy(statements: readonly Statement[]): Map<string, boolean> {
  const read = new Map<string, boolean>();
  for (const { site, principals, actions, on, targets, tests, isUnread } of statements) {
    const values = [principals, actions, on, ...tests].flatMap((part) => part?.values ?? []).concat(targets);
    // A value that the rule supplies stands at a map, all of which it has not read.
    for (const { site: at } of values) if (isLeaf(at)) read.set(trailOf(at).join('/'), false);
    const trail = trailOf(site);
    const end = isUnread ? trail.length : trail.indexOf('Statement');
    // A policy that names nobody narrows what its holder could do anyway.
    if (end > 0) read.set(trail.slice(0, end).join('/'), principals.values.length === 0);
  }
  return read;
}

const ITEM_NAMES = ['Name', 'Id', 'Key', 'OptionName', 'ParameterName', 'ParameterKey', 'PathPattern'];
const ITEM_VALUES = ['Value', 'ParameterValue'];
const SETTING_KEYS = new Set([...ITEM_NAMES, ...ITEM_VALUES, 'Namespace', 'ResourceName']);
const ROOTS: Partial<Record<AccessEffect, Bearing>> = {
  grants: 'other',
  guards: 'denied',
  defines: 'denied',
  either: 'denied',
};

/** In a list of names and values, such as a balancer's attributes, the name is the property. */
function settingIn(site: Site) {
  const key = typeof site.key === 'number' ? ITEM_VALUES.find((one) => child(site.node, one)) : undefined;
  const [name] = key ? ITEM_NAMES.flatMap((one) => valuesAt(site, one)).filter(({ secret }) => !secret) : [];
  if (!key || !name) return undefined;
  return { key, name: name.text, isVariable: valuesAt(site, 'Namespace')[0]?.text.endsWith('application:environment') };
}

/** Under a key that no schema declares, such a value is an amount. 0 and 1 may be a switch. */
const AMOUNT = /^(?![01]$)\d+(?:\.\d+)? ?(?:[kmgt]i?b?|m?s|min|[hd%])?$/i;

/** What of a value bears on access. */
function tellingIn(value: Value, key: string, { bearing, schema }: Label): Telling[] {
  if (bearing === 'script') return linesOfScript(value);
  if (bearing === 'code') return originOfCode(key, value);
  if (bearing === 'variables') return variableOpens(key, value) ? [{ value, bearing: 'opening' }] : [];
  if ((bearing === 'recipient' || bearing === 'pointer') && isOwn(value)) return [];
  // A redirect writes so what it leaves as it is.
  if (value.text === '#{host}') return [];
  if (!isNeutral(bearing)) return [{ value, bearing }];
  const telling = tellingValue(key, value);
  if (bearing === 'plain') return telling && telling.bearing !== 'plain' ? [telling] : [];
  if (!schema && AMOUNT.test(value.text) && !/port|account|id$/i.test(key)) return [];
  // The whole value counts here, and not only the account in it.
  return [{ value, bearing: telling && telling.bearing !== 'plain' ? telling.bearing : 'unlabelled' }];
}

function parsed(value: Value): Site | undefined {
  if (value.secret || !/^\s*[[{]/.test(value.text)) return undefined;
  try {
    return asParsed(value, fromPlain(JSON.parse(value.text) as Json));
  } catch {
    return undefined;
  }
}

class ControlReader {
  private readonly type: ResourceType | undefined;
  private readonly exceptions: TypeExceptions;
  private readonly statements: readonly Statement[];
  private read: ReadonlyMap<string, boolean> | undefined;

  constructor(typeName: string, type: ResourceType | undefined, statements: readonly Statement[]) {
    this.type = type;
    this.exceptions = exceptionsOf(typeName);
    this.statements = statements;
  }

  private leaf({ value, bearing, identity, isRead = false }: Telling, route: readonly string[]): Control {
    const guards = value.site.when.map(({ key, value: holds }) => `${key}=${holds}`).join();
    const text = identity ?? (bearing === 'role' || bearing === 'group' ? identityOf(value) : value.text);
    return { site: value.site, route, bearing, value, isRead, inner: new Map(), print: JSON.stringify([text, guards]) };
  }

  private leaves(value: Value, route: readonly string[], { bearing, schema }: Label): Control[] {
    const { excerpt } = this.exceptions;
    if (excerpt && bearing === 'other')
      return Array.from(value.text.matchAll(excerpt), ([line]) =>
        this.leaf({ value: { ...value, text: line.trim() }, bearing }, route),
      );
    const document = bearing === 'code' ? undefined : parsed(value);
    if (document)
      return itemsIn(document).flatMap((item) => this.controls(item, route, { bearing, schema: undefined }));
    return tellingIn(value, route.at(-1) ?? '', { bearing, schema }).map((telling) => this.leaf(telling, route));
  }

  controls(site: Site, route: readonly string[], label: Label): Control[] {
    const { bearing } = label;
    const isAsked = route.length > 0 && this.statements.length > 0;
    const onlyLimits = isAsked ? (this.read ??= readBy(this.statements)).get(trailOf(site).join('/')) : undefined;
    if (onlyLimits !== undefined) {
      const value = isLeaf(site) ? valueOf(site) : fixed(site, 'a policy');
      return [
        this.leaf(
          { value, bearing: onlyLimits ? 'limit' : isNeutral(bearing) ? 'plain' : bearing, isRead: true },
          route,
        ),
      ];
    }
    if (isLeaf(site)) {
      const value = valueOf(site);
      return value.text ? this.leaves(value, route, label) : [];
    }
    // `Block: {}` says it all by its key.
    if (entriesOf(site.node).size === 0)
      return route.length === 0 ||
        isNeutral(bearing) ||
        bearing === 'script' ||
        bearing === 'variables' ||
        bearing === 'code'
        ? []
        : [this.leaf({ value: fixed(site, route.at(-1) ?? ''), bearing }, route)];
    const inner = this.inside(site, route, label);
    // An item stays even with nothing in it, so that losing its last control is not taken for its going.
    if (inner.size === 0 && bearing !== 'limit' && typeof site.key !== 'number') return [];
    const [name] = ITEM_NAMES.flatMap((key) => (typeof site.key === 'number' ? valuesAt(site, key) : []));
    const parts = Array.from(
      inner,
      ([key, all]) =>
        `${JSON.stringify(key)}:[${all
          .map(({ print }) => print)
          .sort()
          .join()}]`,
    );
    return [{ site, route, bearing, inner, name: name?.text, print: `${name?.text ?? ''}{${parts.sort().join()}}` }];
  }

  private inside(site: Site, route: readonly string[], outer: Label) {
    const inner = new Map<string, Control[]>();
    const labelAt = (path: readonly string[], around = outer): Label =>
      labelOf(this.type, this.exceptions, around, path);
    const read = (key: string, path: readonly string[], label: Label): void => {
      const found =
        label.bearing === 'ignored' ? [] : itemsAt(site, key).flatMap((item) => this.controls(item, path, label));
      if (found.length > 0) inner.set(key, found);
    };
    const setting = settingIn(site);
    if (setting) {
      const path = [...route, setting.name];
      read(
        setting.key,
        path,
        labelAt(path, { bearing: setting.isVariable ? 'variables' : outer.bearing, schema: undefined }),
      );
    }
    for (const key of entriesOf(site.node).keys())
      if (!setting || !SETTING_KEYS.has(key)) read(key, [...route, key], labelAt([...route, key]));
    for (const [dotted, text] of Object.entries(this.exceptions.defaults)) {
      const path = dotted.split('.');
      const key = path.at(-1) ?? '';
      if (path.slice(0, -1).join() === route.join() && !inner.has(key))
        inner.set(key, [this.leaf({ value: fixed(site, text), bearing: labelAt(path).bearing }, path)]);
    }
    return inner;
  }
}

const INIT = 'AWS::CloudFormation::Init';

/** `statements` are those that were read from the resource. */
export function controlsOf(
  { site, type: typeName }: Located,
  type: ResourceType | undefined,
  statements: readonly Statement[],
): Control[] {
  const reader = new ControlReader(typeName, type, statements);
  const bearing = exceptionsOf(typeName).bearings.get('') ?? (type?.access && ROOTS[type.access]) ?? 'unlabelled';
  return [
    ...itemsAt(site, 'Properties').flatMap((all) => reader.controls(all, [], { bearing, schema: type })),
    ...itemsAt(site, 'Metadata', INIT).flatMap((all) =>
      reader.controls(all, [INIT], { bearing: 'script', schema: undefined }),
    ),
  ];
}

export const leavesOf = (controls: readonly Control[]): Control[] =>
  controls.flatMap((control) => (control.value ? control : leavesOf([...control.inner.values()].flat())));
