// What a template tells cfn-lint to ignore is left out here too, where the rule is the same.
import { plural } from '../base/text.ts';
import { callOf, FN } from '../document/tree/functions.ts';
import { own } from '../document/tree/plain.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, childrenOf, entriesOf, nodeAt, oneOrMany, type Node, type Span } from '../document/tree/tree.ts';
import { absolute } from '../findings/locate.ts';
import { info, type Finding } from '../findings/problem.ts';
import type { Rendering } from '../pipeline/rendering.ts';
import type { Stack } from '../pipeline/stack.ts';

const RULES_BY_CODE: Partial<Record<Finding['code'], readonly string[]>> = {
  'aws-W3030': ['E3030', 'W1030', 'W2030'],
  cidr: ['E1024'],
  cycle: ['E3004'],
  'invalid-default': ['E2015'],
  'invalid-enum': ['E3030', 'W1030', 'W2030'],
  'invalid-mapping': ['E7001'],
  'invalid-resource': ['E3001'],
  'invalid-statement': ['E3512', 'E3513'],
  'mapping-miss': ['E1011'],
  'missing-property': ['E3003'],
  'missing-sub': ['E1029'],
  'select-index': ['E1017'],
  'switched-off': ['W1001', 'E3005'],
  'unknown-action': ['W3037'],
  'unknown-attribute': ['E1010'],
  'unknown-mapping': ['E1011'],
  'unknown-property': ['E3002'],
  'unknown-type': ['E3006'],
  'wrong-type': ['E3012'],
  'held-twice': ['E3019', 'E3022', 'E3060'],
};

/** For a call that is malformed or names nothing, cfn-lint has a rule for each function. */
const RULES_BY_FUNCTION: Readonly<Record<string, string>> = {
  [FN.GetAtt]: 'E1010',
  [FN.FindInMap]: 'E1011',
  [FN.GetAZs]: 'E1015',
  [FN.ImportValue]: 'E1016',
  [FN.Select]: 'E1017',
  [FN.Split]: 'E1018',
  [FN.Sub]: 'E1019',
  [FN.Ref]: 'E1020',
  [FN.Base64]: 'E1021',
  [FN.Join]: 'E1022',
  [FN.Cidr]: 'E1024',
  [FN.If]: 'E1028',
};

const listIn = (holder: Node | undefined, key: string): string[] =>
  oneOrMany(nodeAt(holder, ['Metadata', 'cfn-lint', 'config', key])).flatMap((item) => textOf(item) || []);

function holds(node: Node, span: Span, { layout }: Stack): boolean {
  const outer = node.source && absolute(node.source, layout);
  const inner = absolute(span, layout);
  return outer?.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}

/** The innermost function around a span. */
function functionAt(node: Node, span: Span, stack: Stack): string | undefined {
  const inner = [...childrenOf(node)].find(([, one]) => holds(one, span, stack))?.[1];
  return (inner && functionAt(inner, span, stack)) ?? callOf(node)?.name;
}

function rulesOf({ code, span }: Finding, root: Node, stack: Stack): readonly string[] {
  if (code === 'unknown-name' || code === 'invalid-function')
    return [own(RULES_BY_FUNCTION, (span && functionAt(root, span, stack)) ?? '') ?? []].flat();
  // AWS's validator has cfn-lint's numbers, with F for some errors. Those that start with 0 or 9 are its own.
  const number = /^aws-[EF]([1-8]\d{3})$/.exec(code)?.[1];
  return number ? [`E${number}`] : (RULES_BY_CODE[code] ?? []);
}

function ignoringRule(finding: Finding, { stacks }: Rendering, isHeld: boolean): string | undefined {
  const { span, subject, nestedIn: [path] = [], origin, fields } = finding;
  const stack = stacks.find(({ prefix }) => prefix === (path ? `${path}/` : ''));
  const root = isHeld ? stack?.document.root : stack?.root;
  if (!stack || !root || finding.severity === 'info') return undefined;
  if (isHeld && (origin === 'user' || fields || !span || !holds(root, span, stack))) return undefined;
  const everywhere = listIn(root, 'ignore_checks');
  const resources = [...entriesOf(child(root, 'Resources'))].filter(
    ([, one]) => listIn(one, 'ignore_checks').length > 0,
  );
  if (everywhere.length + resources.length === 0) return undefined;
  const id = subject?.path[0] === 'Resources' ? String(subject.path[1]) : undefined;
  const [, resource] =
    resources.find(([name, node]) =>
      id ? name === (stack.generatedBy.get(id) ?? id) : span && holds(node, span, stack),
    ) ?? [];
  const startsWithOne = (rule: string, starts: readonly string[]): boolean =>
    starts.some((one) => rule.startsWith(one));
  const rules = rulesOf(finding, root, stack);
  if (rules.some((rule) => startsWithOne(rule, listIn(root, 'mandatory_checks')))) return undefined;
  // "W" turns off all of cfn-lint's advice, which is no word on a fault that it happens to count as advice.
  const named = everywhere.filter((start) => start !== 'W' || finding.severity !== 'error');
  return rules.find((rule) => startsWithOne(rule, named) || listIn(resource, 'ignore_checks').includes(rule));
}

/**
 * With a note in place of what is left out. A stack that `isHeld` to a catalog can ignore only what its template
 * itself asks for and causes, so that no patch or value gains anything by it.
 */
export function withoutIgnored(findings: readonly Finding[], rendering: Rendering, isHeld = false): Finding[] {
  const rules = findings.map((finding) => ignoringRule(finding, rendering, isHeld));
  const ignored = findings.filter((_, index) => rules[index]);
  const named = [...new Set(rules.filter(Boolean))].join(', ');
  const message = `Left out, as cfn-lint's ignore_checks asks for ${named}: ${plural(ignored.length, 'problem')}.`;
  return [
    ...findings.filter((_, index) => !rules[index]),
    ...ignored.slice(0, 1).map(({ span }) => info('ignored', message, span)),
  ];
}
