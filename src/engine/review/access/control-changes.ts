// The changes to controls that no statement accounts for, less those that surely close something.
import { resourceNamedBy, shown } from '../../query/value.ts';
import type { AccessEffect } from '../../resource-types/model.ts';
import { leavesOf, type Control } from './controls.ts';
import { ANY, isDoor, isTighter, isUsual, opennessOf, subjectOf, UNSET, type Openness } from './openness.ts';
import { blockCovers } from '../../query/ranges.ts';

export interface ControlChange {
  readonly gone: readonly Control[];
  readonly come: readonly Control[];
  /** What it does, where that is known. */
  readonly note?: string | undefined;
  /** Nothing ties it to access, and nothing shows it to be harmless. */
  readonly unlabelled?: true;
}

/** `isNew`: what they are in has just come, so only a setting that is open in itself counts. */
interface Reading {
  readonly effect: AccessEffect | undefined;
  readonly isNew: boolean;
}

const lacking = (some: readonly Control[], others: readonly Control[]): Control[] => {
  const prints = new Set(others.map(({ print }) => print));
  return some.filter(({ print }) => !prints.has(print));
};

function openness({ route, value, bearing }: Control, { effect }: Reading): Openness {
  if (!value || value.holes.length > 0 || value.secret) return ANY;
  // Unless the list is known to let in, everything may be its tightest entry.
  if (!SHRINKS_SAFELY.has(bearing) && /^(?:\*|all)$|\/0$/i.test(value.text)) return ANY;
  return opennessOf(
    subjectOf(route),
    value.text,
    effect && { grants: true, guards: false, protects: false }[effect as string],
  );
}

const NAMES_PARTY = new Set(['party', 'recipient', 'opening', 'elsewhere']);
const SHRINKS_SAFELY = new Set([...NAMES_PARTY, 'allowed', 'range']);
const MEMBERSHIP = new Set(['role', 'group']);

function isOpenInItself(control: Control, reading: Reading): boolean {
  const { bearing, value, route, isRead } = control;
  if (isRead || !value || MEMBERSHIP.has(bearing) || isUsual(value.text)) return false;
  if (bearing === 'opening') return true;
  const [least, most] = openness(control, reading);
  const subject = subjectOf(route);
  const isSwitch = /^(?:true|false|enabled|disabled|on|off|optional|0|1)$/i.test(value.text);
  if (isSwitch)
    return (
      least === 1 && (isDoor(subject) || /public|create user only|\b(?:tls|ssl|https|secure|skip)\b/.test(subject))
    );
  if (bearing === 'range' || NAMES_PARTY.has(bearing)) return !resourceNamedBy(value);
  if (bearing === 'unlabelled') return false;
  return bearing !== 'denied' && (least === 1 || (most === 1 && value.holes.length > 0 && /public/.test(subject)));
}

function noteOn({ bearing }: Control, isOpen: boolean): string | undefined {
  if (bearing === 'recipient') return 'Data is sent to something that the template does not make.';
  if (bearing === 'elsewhere') return 'It names another account or host.';
  if (bearing === 'opening') return undefined;
  return isOpen ? 'That is its most open value.' : bearing === 'party' ? 'It names who is let in.' : undefined;
}

function valueChanges(olds: readonly Control[], news: readonly Control[], reading: Reading): ControlChange[] {
  const [gone, all] = [lacking(olds, news), lacking(news, olds)];
  const come = all.filter((control) => (reading.isNew ? isOpenInItself(control, reading) : !control.isRead));
  const [first] = come;
  if (!first && (all.length > 0 || gone.every(({ isRead }) => isRead))) return [];
  const bearing = (first ?? gone[0])?.bearing ?? 'other';
  if (MEMBERSHIP.has(bearing)) {
    const isLast = bearing === 'group' && news.length === 0;
    return isLast ? [{ gone, come, note: 'Without a security group, the default one applies, or none.' }] : [];
  }
  if (bearing === 'settled' && (!first || olds.length === 0)) return [];
  const mayGo = news.length > 0 ? SHRINKS_SAFELY : NAMES_PARTY;
  if (!first && gone.every((control) => control.isRead || mayGo.has(control.bearing))) return [];
  if (first?.bearing === 'opening') return [{ gone, come }];
  const [from, to] = [gone, come].map(([one, ...more]) =>
    more.length === 0 && one?.site.when.length === 0 ? one.value?.text : undefined,
  );
  if (first && isTighter(subjectOf(first.route), Number(from), Number(to))) return [];
  if (olds.length === 0 && come.every(({ value }) => isUsual(value?.text))) return [];
  const isWithin = ({ value }: Control): boolean =>
    olds.some((old) => old.site.when.length === 0 && blockCovers(old.value?.text ?? '', value?.text ?? ''));
  if (first && bearing === 'range' && come.every(isWithin)) return [];
  const was = gone.length > 0 ? Math.min(...gone.map((control) => openness(control, reading)[0])) : UNSET;
  const is = first ? Math.max(...come.map((control) => openness(control, reading)[1])) : 1;
  // A value that was open only under an undecided condition says nothing of the other cases.
  const isSure = gone.every(({ site }) =>
    site.when.every(({ key }) => first?.site.when.some((one) => one.key === key) ?? true),
  );
  if (is <= (isSure ? was : 0)) return [];
  const isBlind = [...gone, ...come].every(
    (control) => control.bearing === 'unlabelled' && openness(control, reading) === ANY,
  );
  if (isBlind) return [{ gone, come, note: 'It is not known to be harmless.', unlabelled: true }];
  return [{ gone, come, note: first && noteOn(first, openness(first, reading)[0] === 1) }];
}

/** Whether an item of a list of rules says that it blocks (0) or allows (1). */
function verdictOf({ inner }: Control, reading: Reading): number | undefined {
  // A vendor's rules block, unless one of them is overridden.
  const routes = leavesOf([...inner.values()].flat()).map(({ route }) => route.join('.'));
  const has = (part: RegExp): boolean => routes.some((route) => part.test(route));
  if (has(/OverrideAction\.None$/) && has(/ManagedRuleGroupStatement/) && !has(/RuleActionOverrides/)) return 0;
  const said = leavesOf(['Action', 'Effect', 'RuleAction'].flatMap((key) => inner.get(key) ?? []));
  const [[least, most] = ANY, ...more] = said.map((control) => openness(control, reading));
  return least === most && more.length === 0 ? least : undefined;
}

function arrival(control: Control, reading: Reading): ControlChange[] {
  const isItem = typeof control.site.key === 'number';
  if (control.bearing === 'limit' || (isItem && verdictOf(control, reading) === 0)) return [];
  const isNew = reading.isNew || (isItem && control.bearing === 'plain');
  return innerChanges(undefined, control, { ...reading, isNew });
}

function limitsIn(control: Control): Control[] {
  // Data that goes takes its key with it.
  if (control.bearing === 'limit')
    return /kms|encryption|key(?:id|arn)/i.test(control.route.at(-1) ?? '') ? [] : [control];
  return [...control.inner.values()].flat().flatMap(limitsIn);
}

const lifted = (gone: readonly Control[]): ControlChange => ({ gone, come: [], note: 'A restriction goes.' });

function departure(control: Control, areOthersLeft: boolean, reading: Reading): ControlChange[] {
  const isItem = typeof control.site.key === 'number';
  if ((areOthersLeft ? SHRINKS_SAFELY : NAMES_PARTY).has(control.bearing)) return [];
  if (isItem && verdictOf(control, reading) === 1) return [];
  if (control.bearing === 'limit' || (isItem && control.bearing === 'plain'))
    return limitsIn(control).map((limit) => lifted([limit]));
  return innerChanges(control, undefined, reading);
}

function innerChanges(old: Control | undefined, next: Control | undefined, reading: Reading): ControlChange[] {
  const keys = new Set([...(old?.inner.keys() ?? []), ...(next?.inner.keys() ?? [])]);
  return [...keys].flatMap((key) => changes(old?.inner.get(key) ?? [], next?.inner.get(key) ?? [], reading));
}

/** Equal items stay out of it. Of the others, two with one name are one item, and those without a name pair off in order. */
function mapChanges(olds: readonly Control[], news: readonly Control[], reading: Reading): ControlChange[] {
  const gone = lacking(olds, news);
  const come = lacking(news, olds).flatMap((next) => {
    const at = gone.findIndex(({ name }) => name === next.name);
    return at < 0 ? arrival(next, reading) : innerChanges(gone.splice(at, 1)[0], next, reading);
  });
  return [...come, ...gone.flatMap((old) => departure(old, news.length > 0, reading))];
}

const isValue = ({ value }: Control): boolean => value !== undefined;

function changes(olds: readonly Control[], news: readonly Control[], reading: Reading): ControlChange[] {
  const [old, next] = [olds.filter(isValue), news.filter(isValue)];
  const isLimit = [...olds, ...news].some(({ bearing }) => bearing === 'limit');
  if (isLimit && news.length === 0) return [lifted(olds)];
  const [oldMaps, newMaps] = [olds, news].map((all) => all.filter((control) => !isValue(control)));
  return [
    ...(isLimit && olds.length === 0 ? [] : valueChanges(old, next, reading)),
    ...mapChanges(oldMaps ?? [], newMaps ?? [], reading),
  ];
}

/** Without `before`, the settings of a new resource that are open in themselves. */
export function controlChanges(
  before: readonly Control[] | undefined,
  after: readonly Control[],
  effect: AccessEffect | undefined,
): ControlChange[] {
  return changes(before ?? [], after, { effect, isNew: !before });
}

const SHOWN = 160;

/** Values as they are written, each after the keys that lead to it from the control. */
export function controlsText(controls: readonly Control[]): string | undefined {
  const texts = controls.flatMap((control) =>
    leavesOf([control]).map(({ route, value }) => {
      const keys = route.slice(control.route.length).join('.');
      return `${keys && `${keys}: `}${value ? shown(value, SHOWN) : ''}`;
    }),
  );
  const distinct = [...new Set(texts)];
  const rest = distinct.length > 6 ? [`and ${distinct.length - 6} more`] : [];
  return controls.length > 0 ? [...distinct.slice(0, 6), ...rest].join(', ') || 'set' : undefined;
}
