// Applies the tables of every service to the resources of one stack.
import { groupedBy } from '../../base/collections.ts';
import { remembered } from '../../base/remembered.ts';
import { excerpt } from '../../base/text.ts';
import { FN } from '../../document/tree/functions.ts';
import { child, nodeAt, type Path } from '../../document/tree/tree.ts';
import { worstFirst } from '../../findings/problem.ts';
import { sharedInSurvey, testsAcrossSurveys } from '../../query/across-surveys.ts';
import { ask, type Settings } from '../../query/settings.ts';
import { isSite, upFrom, type Guard, type Located, type Site, type Spot } from '../../query/site.ts';
import { resourcesIn } from '../../query/survey.ts';
import { allAt, isLeaf, leavesIn } from '../../query/walk.ts';
import { fieldsMaking, isUnknown } from '../../resolve/context.ts';
import type { CheckInput, CheckReport, PathFinding } from '../model.ts';
import { orderFault } from './check-order.ts';
import { ATTRIBUTE_ROUTE, type OrderRule, type Row, type Rule, type Table } from './model.ts';
import { SERVICES } from './services.ts';
import { gapsOf, type Unread } from './unread.ts';

function byType<Kind extends Row>(tables: readonly (Table<Kind> | undefined)[]): ReadonlyMap<string, readonly Kind[]> {
  const rows = new Map<string, readonly Kind[]>();
  for (const [types, list] of tables.flatMap((table) => Object.entries(table ?? {})))
    for (const type of types.split(' ')) rows.set(type, [...(rows.get(type) ?? []), ...list]);
  return rows;
}

const ORDER = byType(SERVICES.map((service) => service.order));
const AGREEMENT = byType(SERVICES.map((service) => service.agreement));
const INSIDE = byType(SERVICES.map((service) => service.inside));

const rowsFor = <Kind extends Row>(rows: ReadonlyMap<string, readonly Kind[]>, type: string): Kind[] => [
  ...(rows.get(type) ?? []),
  ...(/^AWS::(?!CloudFormation::|Serverless::)/.test(type) ? (rows.get('*') ?? []) : []),
];

/** A row with the code of its findings. One of `order` has none. */
type Test =
  { readonly rule: Rule; readonly code: PathFinding['code'] } | { readonly rule: OrderRule; readonly code?: undefined };

const testsOf = (type: string): Test[] => [
  ...rowsFor(INSIDE, type).map((rule) => ({ rule, code: 'invalid-property' }) as const),
  ...rowsFor(AGREEMENT, type).map((rule) => ({ rule, code: 'mismatch' }) as const),
  ...rowsFor(ORDER, type).map((rule) => ({ rule })),
];

/** The properties in which a row's parts lie. Nothing where they may lie elsewhere. */
const propertiesOf = remembered(({ each = '' }: Row) => {
  const routes = each.split(' ');
  const areNamed = routes.every((route) => /^\w/.test(route) && !ATTRIBUTE_ROUTE.test(route));
  return areNamed ? routes.map((route) => route.replace(/\..*/, '')) : undefined;
});

/** Most rows are about properties that the resource does not have. */
function testsFor({ type, site }: Located): Test[] {
  const properties = child(site.node, 'Properties');
  const mayApply = ({ rule }: Test): boolean => propertiesOf(rule)?.some((name) => child(properties, name)) ?? true;
  return properties?.kind === 'map' && !isUnknown(properties) ? testsOf(type).filter(mayApply) : testsOf(type);
}

function partsAt(site: Site, route: string): Site[] {
  if (route === '**') return allAt(site, 'Properties').flatMap((properties) => leavesIn(properties, false));
  return allAt(site, ATTRIBUTE_ROUTE.test(route) ? route : `Properties.${route}`.replace(/\.$/, ''));
}

/** Many rows are about the same parts. */
const partsByRoute = sharedInSurvey<string, Site[]>();

const partsOf = ({ site }: Located, { each = '' }: Row): Site[] =>
  partsByRoute(site, each, () => each.split(' ').flatMap((route) => partsAt(site, route)));

/** Where the row points. A value that another stack hands over is pointed at where this one takes it. */
function placeOf(self: Located, part: Site, { on }: Row): Pick<PathFinding, 'path' | 'missing'> {
  const way = [...upFrom(part)];
  const down = way.slice(0, way.indexOf(self.site) + 1).reverse();
  const left = down.findIndex(
    ({ scope, path }) => scope !== self.site.scope || path[1] !== self.site.key || path[0] !== 'Resources',
  );
  if (left > 0) return { path: down[left - 1]?.path ?? self.site.path };
  const keys = on.split('.').filter(Boolean);
  const depth = keys.findIndex((_, at) => !nodeAt(part.node, keys.slice(0, at + 1)));
  return depth < 0
    ? { path: [...part.path, ...keys] }
    : { path: [...part.path, ...keys.slice(0, depth)], missing: keys[depth] };
}

/** The answer of a row, with the other resources and the fields that it rests on. */
function answerOf<Answer>(
  self: Located,
  part: Site,
  question: (it: Settings, self: Located) => Answer,
  onUnread?: (spot: Site) => void,
) {
  const seen: (Spot | Located)[] = [];
  const answer = ask(
    (read) => question(read(part), self),
    (one, isUnread) => {
      seen.push(one);
      if (isUnread && 'node' in one && isSite(one)) onUnread?.(one);
    },
  );
  if (!answer) return undefined;
  const others = [...new Set(seen.flatMap((one) => ('site' in one && one !== self ? one : [])))];
  const own = seen.flatMap((one) => ('node' in one && isSite(one) && one.scope === self.site.scope ? one.node : []));
  // Under a condition that is not decided, the parts that disagree may never be deployed together.
  const isOwn = ({ key, value }: Guard): boolean =>
    self.site.when.some((one) => one.key === key && one.value === value);
  const isCertain = [part, ...others.map(({ site }) => site)].every(({ when }) => when.every(isOwn));
  return { answer, others, isCertain, fields: own.flatMap(fieldsMaking) };
}

type Given = Pick<CheckInput, 'region' | 'known'> & { readonly unread?: Unread[] };

function broken(self: Located, rule: Rule, code: PathFinding['code'], { region, known, unread }: Given): PathFinding[] {
  return partsOf(self, rule).flatMap((part) => {
    const found = answerOf(
      self,
      part,
      (it) => rule.when(it, self, region),
      (site) => unread?.push({ self, rule, part, site }),
    );
    if (!found) return [];
    const { answer, others, isCertain, fields } = found;
    const isAbout = ({ path }: PathFinding): boolean => [self, ...others].some(({ site }) => site.key === path[1]);
    if (known.some((one) => one.code === rule.extends && isAbout(one))) return [];
    const place = placeOf(self, part, rule);
    const name = rule.on.split('.').at(-1) || part.path.findLast((step) => typeof step === 'string' && step !== FN.If);
    const sentences = [
      place.missing ? `${name} is missing.` : name !== 'Properties' && `${name}:`,
      answer !== true && answer,
      rule.says,
      others.length > 0 && `See ${excerpt(others.map(({ id }) => id).join(', '), 200)}.`,
    ];
    const severity = isCertain && !rule.isDoubtful ? 'error' : 'warning';
    return { severity, code, message: sentences.filter(Boolean).join(' '), fields, ...place };
  });
}

function tooEarly(self: Located, rule: OrderRule): PathFinding[] {
  const findings = partsOf(self, rule).flatMap((part): PathFinding[] => {
    const found = answerOf(self, part, rule.needs);
    const fault = found && orderFault(self, found.answer, rule);
    if (!fault) return [];
    const mayPass =
      found.answer.length === 0 && rule.mayDoWithout && ask((read) => rule.mayDoWithout?.(read(part), self)) !== false;
    const severity = found.isCertain && !mayPass ? fault.severity : 'warning';
    return [{ ...fault, severity, code: 'missing-dependency', path: placeOf(self, part, rule).path }];
  });
  return findings.filter(({ message }, at) => findings.findIndex((one) => one.message === message) === at);
}

const startsWith = (path: Path, start: Path): boolean => start.every((step, at) => step === path[at]);

/** After one of these, a resource is not what its author meant, and a rule would only say so again. */
const MALFORMED = new Set<PathFinding['code']>(['unknown-property', 'wrong-type', 'invalid-enum']);

function isRepeat({ path, missing }: PathFinding, other: PathFinding): boolean {
  if (other.severity !== 'error' || other.path[1] !== path[1]) return false;
  const [ours, theirs] = [
    missing ? [...path, missing] : path,
    other.missing ? [...other.path, other.missing] : other.path,
  ];
  const isSameOrItem = theirs.slice(ours.length).every((step) => typeof step === 'number');
  const isNamed =
    ours.length === other.path.length + 1 && startsWith(ours, other.path) && other.names?.includes(String(ours.at(-1)));
  return MALFORMED.has(other.code) || (isSameOrItem && ours.length > 3 && startsWith(theirs, ours)) || isNamed === true;
}

/** What a resource's own properties, and those that it links to, break of the rules. */
export const faultsOf = (self: Located, input: Given): PathFinding[] =>
  testsOf(self.type).flatMap((test) => (test.code ? broken(self, test.rule, test.code, input) : []));

/** A single value that breaks several rules is one cause, so only the first of its worst findings stays. */
function onePerValue({ site }: Located, findings: readonly PathFinding[]): PathFinding[] {
  const causeOf = ({ path, missing, code, message }: PathFinding): string => {
    const node = nodeAt(site.node, path.slice(2));
    return JSON.stringify([
      path,
      missing ?? (node && isLeaf({ node, path }) ? '' : code === 'missing-dependency' ? code : message),
    ]);
  };
  const kept = new Set(groupedBy(worstFirst(findings), causeOf).map(([first]) => first));
  return findings.filter((finding) => kept.has(finding));
}

/** Most resources break no rule, and are the same in most choices of a form. */
const runTests = testsAcrossSurveys<Test>();

export function checkServices(input: CheckInput): CheckReport {
  const { stack, survey, region, known } = input;
  const unread: Unread[] = [];
  const given = { region, known, unread };
  const findings = resourcesIn(survey(), stack).flatMap((self) => {
    const found: PathFinding[] = [];
    runTests(
      self,
      region,
      () => testsFor(self),
      ({ rule, code }) => {
        if (partsOf(self, rule).length === 0) return true;
        const before = unread.length;
        const faults = code ? broken(self, rule, code, given) : tooEarly(self, rule);
        found.push(...faults);
        // What the validator has said may be all that keeps a rule quiet.
        const mayBeEcho = code && rule.extends !== undefined && known.some((one) => one.code === rule.extends);
        return (
          faults.length === 0 && !mayBeEcho && (unread.length === before || gapsOf(unread.slice(before)).length === 0)
        );
      },
    );
    return found.length > 0 ? onePerValue(self, found) : found;
  });
  return {
    findings: findings.filter((finding) => !known.some((other) => isRepeat(finding, other))),
    notChecked: gapsOf(unread),
  };
}
