// The review in words, for the page and every report alike.
import { countsOf, groupedBy } from '../base/collections.ts';
import { namesOf } from '../base/records.ts';
import { acceptedCount } from '../model/accepting.ts';
import { plural } from '../base/text.ts';
import type { AccessSetting, Concern, Explained, Grant, GrantCondition, Retention, Review } from './model.ts';

export const RETENTION_TEXTS: Readonly<Record<Retention, string>> = {
  deleted: 'deleted with the stack',
  snapshot: 'kept only as a snapshot',
  retained: 'retained',
  unknown: 'not known whether it is retained',
};

/** The first few, and how many more there are. */
export function someOf(texts: readonly string[], count = 3): string {
  if (texts.length <= count + 1) return texts.join(', ');
  return `${texts.slice(0, count).join(', ')} and ${texts.length - count} more`;
}

/** One text for each key: `aws:SourceAccount StringEquals 111122223333`. */
export const conditionLines = (condition: GrantCondition = {}): string[] =>
  Object.entries(condition).flatMap(([operator, tests]) =>
    Object.entries(tests).map(([key, values]) => `${key} ${operator} ${[values].flat().join(' or ')}`.trim()),
  );

export const conditionText = (condition?: GrantCondition): string => conditionLines(condition).join(' and ');

/** A grant on one line. Long lists are cut to `count` items. */
export function grantText(grant: Grant, count = 5): string {
  const [who, what, where] = [grant.principals, grant.actions, grant.on].map((list) => someOf(list, count));
  const subject = who || (grant.kind === 'identity' ? 'whoever holds the policy' : 'someone');
  const body = grant.unread
    ? `${subject} whatever ${what} allows`
    : grant.kind === 'network'
      ? `${what} from ${who} to ${where}`
      : `${subject} to ${what}${where && ` on ${where}`}`;
  const conditions = [conditionText(grant.condition), ...(grant.when ?? [])].filter(Boolean).join(' and ');
  const lead = grant.boundary ? `Boundary: ${grant.effect.toLowerCase()}` : grant.effect;
  return `${lead} ${body}${conditions && ` if ${conditions}`}.${grant.note ? ` ${grant.note}` : ''}`;
}

/** `Scheme: internal → internet-facing. That is its most open value.` In a review, which has one version, without the arrow. */
export function settingText({ type, property, before, after, note }: AccessSetting, isChange = true): string {
  const values = isChange && property ? `${before ?? 'none'} → ${after ?? 'none'}` : (after ?? before);
  return `${property || type}${values ? `: ${values}` : ''}.${note ? ` ${note}` : ''}`;
}

/** One group for each cause. The concerns may be those of many stacks, and come worst first. */
export const concernGroups = <Item extends Concern>(concerns: readonly Item[]): [Item, ...Item[]][] =>
  groupedBy(concerns, ({ code, certain, cause }) => `${code} ${certain} ${cause}`);

export const settingGroups = <Item extends AccessSetting>(settings: readonly Item[]): [Item, ...Item[]][] =>
  groupedBy(settings, ({ type, property, after }) => `${type} ${property} ${property && after}`);

/** For a group of which only the first is shown. Empty if there is no other. */
export function alsoIn([first, ...rest]: readonly { readonly resource: string }[]): string {
  const others = [
    ...new Set(rest.map(({ resource }) => (resource === first?.resource ? 'the same resource' : resource))),
  ];
  return rest.length > 0 ? `${rest.length} more like it, in ${someOf(others)}.` : '';
}

/** The fields of the form that had a part in it. */
export const fieldsBehind = ({ chain }: Explained): string[] => [
  ...new Set(chain.flatMap(({ kind, name }) => (kind === 'field' ? name : []))),
];

/** What a decision does not cover, to go after it. */
export const leftOver = ({ settings, notChecked, accepted }: Review): string =>
  acceptedCount(accepted) +
  (settings.length > 0 ? `; ${plural(settings.length, 'setting')} to judge yourself` : '') +
  (notChecked.length > 0 ? `; ${notChecked.length} not checked` : '');

/** `2 concerns in 14 resources and 9 grants; 1 not checked`. */
export function reviewHeadline(review: Review): string {
  const { concerns, resources, grants, stacks } = review;
  const created = resources.filter(({ state }) => state !== 'left-out').length;
  const found = concerns.length > 0 ? plural(concerns.length, 'concern') : 'No concerns';
  const causes = concerns.length > 0 ? ` with ${plural(concernGroups(concerns).length, 'cause')}` : '';
  const scope = stacks ? `${causes} in ${plural(stacks, 'stack')},` : ' in';
  return `${found}${scope} ${plural(created, 'resource')} and ${plural(grants.length, 'grant')}${leftOver(review)}`;
}

/** The inventory in a few lines, each a term and its text. What there is none of is left out. */
export function reviewFacts({ resources, imports, exports, capabilities }: Review): [term: string, text: string][] {
  const live = resources.filter(({ state }) => state !== 'left-out');
  const tally = (names: readonly string[]): string =>
    [...countsOf(names)]
      .sort(([, a], [, b]) => b - a)
      .map(([name, count]) => `${count} ${name}`)
      .join(', ');
  const states = resources.flatMap(
    ({ state }) => ({ created: [], undecided: 'undecided', 'left-out': 'switched off' })[state],
  );
  const facts: [string, string][] = [
    ['Creates', tally(live.map(({ service }) => service))],
    ['Conditional', tally(states)],
    ['Holds data', tally(live.flatMap(({ data }) => (data ? RETENTION_TEXTS[data] : [])))],
    ['Imports', someOf(namesOf(imports), 2)],
    ['Exports', someOf(namesOf(exports), 2)],
    ['Needs', capabilities.map(({ name, by }) => `${name} (for ${someOf(by, 1)})`).join(', ')],
  ];
  return facts.filter(([, text]) => text);
}
