// Holds what was found against a project's `accept`.
import { matchesGlob } from '../base/glob.ts';
import type { NotChecked, Place } from '../findings/problem.ts';
import { isExpired, writtenAcceptance, type Acceptance } from './acceptance.ts';
import { mergedAccepted, withScope, type Scoped } from './merged.ts';
import type { Selection } from './project.ts';

/** Something that was found, in the terms of `accept`. */
export type Acceptable = Scoped<{
  readonly kind: 'problem' | 'concern' | 'not-checked' | 'gate';
  /** Or the gate. */
  readonly code: string;
  /** Several where one template is nested several times. None for what is about no one resource. */
  readonly resources: readonly string[];
  readonly message: string;
  readonly place?: Place | undefined;
}>;

export type Accepted = Acceptable & { readonly by: readonly [Acceptance, ...Acceptance[]] };

const fits = (glob: string | undefined, text: string | undefined): boolean =>
  glob === undefined || matchesGlob(glob, text ?? '');

export const holdsIn = (item: Acceptance, { stack, environment }: Partial<Selection>): boolean =>
  !isExpired(item) && fits(item.stack, stack) && fits(item.environment, environment);

/**
 * `describe` is only called for what has an item's code, since it may have to read a file. It gives nothing for what
 * cannot be accepted. `where` is the stack of those that do not name their own.
 */
export function sifted<Item extends Scoped<{ readonly code: string }>>(
  all: readonly Item[],
  accept: readonly Acceptance[] | undefined,
  describe: (item: Item) => Acceptable | undefined,
  where?: Selection,
): { kept: Item[]; accepted: Accepted[] } {
  const [kept, accepted] = [new Array<Item>(), new Array<Accepted>()];
  for (const one of all) {
    const { stack, environment } = where ?? one;
    const items = (accept ?? []).filter((item) => item.code === one.code && holdsIn(item, { stack, environment }));
    const found = items.length > 0 ? describe(one) : undefined;
    const names = found?.resources.length ? found.resources : [undefined];
    const [first, ...rest] = items.filter((item) => names.some((name) => fits(item.resource, name)));
    const isCovered = names.every((name) => items.some((item) => fits(item.resource, name)));
    if (found && first && isCovered) accepted.push({ ...found, stack, environment, by: [first, ...rest] });
    else kept.push(one);
  }
  return { kept, accepted };
}

export const acceptableGap = ({ code, id, reason, place, stack, environment }: Scoped<NotChecked>): Acceptable => ({
  kind: 'not-checked',
  code,
  resources: [id],
  message: reason,
  place,
  stack,
  environment,
});

/** The narrowest items that accept these, still without a reason. `environmentsOf` gives all that a stack has. */
export function itemsFor(
  all: readonly Acceptable[],
  environmentsOf: (stack: string) => readonly string[],
): Acceptance[] {
  const wanted = new Map<string, { item: Acceptance; environments: Set<string | undefined> }>();
  for (const { kind, code, resources, stack, environment } of all)
    for (const resource of resources.length > 0 ? resources : [undefined]) {
      const item = { [kind === 'gate' ? 'gate' : 'code']: code, resource, stack, reason: 'Say why.' };
      const key = JSON.stringify(item);
      wanted.set(key, { item, environments: (wanted.get(key)?.environments ?? new Set()).add(environment) });
    }
  return [...wanted.values()].flatMap(({ item, environments }) =>
    item.stack === undefined || environmentsOf(item.stack).every((name) => environments.has(name))
      ? item
      : Array.from(environments, (environment) => ({ ...item, environment })),
  );
}

/** As an item of a YAML list, on one line. */
export function lineOf(item: Acceptance): string {
  const written = (value: unknown): string =>
    typeof value === 'string' && /^[a-z][\w./ -]*[\w.]$/i.test(value) ? value : JSON.stringify(value);
  const pairs = Object.entries(writtenAcceptance(item)).map(([key, value]) => `${key}: ${written(value)}`);
  return `- {${pairs.join(', ')}}`;
}

/** For the end of a headline. */
export const acceptedCount = (all: readonly Accepted[] = []): string =>
  all.length > 0 ? `; ${mergedAccepted(all).length} accepted` : '';

const acceptedText = ({ code, resources, by: [{ reason, until }] }: Accepted): string =>
  `${[code, resources.join(', ')].filter(Boolean).join(' in ')}: ${reason}${until ? ` (until ${until})` : ''}`;

/** A line for each. Where all are of one stack, `isScoped` may leave that unsaid. */
export const acceptedLines = (all: readonly Accepted[] = [], isScoped = true): string[] =>
  mergedAccepted(all).map((one) => (isScoped ? withScope(one, acceptedText(one)) : acceptedText(one)));

export const acceptedJson = (all: readonly Accepted[] = []) =>
  all.map(({ kind, code, resources, message, place, stack, environment, by: [{ reason, until }] }) => ({
    kind,
    [kind === 'gate' ? 'gate' : 'code']: code,
    resource: resources[0] ?? null,
    message,
    ...(place && { file: place.file, line: place.range.line }),
    stack: stack ?? null,
    environment: environment ?? null,
    reason,
    until,
  }));

const ADVICE_LINES = 20;
const ADVICE_WIDTH = 400;

/** The first few lines to add, under what to do with them. Nothing if there are none. */
export function adviceOn(toAccept: readonly string[] = []): { lead: string; lines: string[] } | undefined {
  const lines = toAccept.filter(({ length }) => length <= ADVICE_WIDTH).slice(0, ADVICE_LINES);
  const more = toAccept.length > lines.length ? [`# and ${toAccept.length - lines.length} more`] : [];
  const lead = 'If this is meant, add it to cfn-tailor.yaml with your reason:';
  return lines.length > 0 ? { lead, lines: ['accept:', ...[...lines, ...more].map((line) => `  ${line}`)] } : undefined;
}
