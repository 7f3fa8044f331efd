// The slow checks: AWS's own validator, for either/or rules, conditional requirements, ranges and patterns.
import type { Diagnostic } from '@aws/cloudformation-validate';
import type { Engine } from 'virtual:aws-validator';
import { isJsonObject, toPlain } from '../document/plain.ts';
import { excerpt } from '../document/problem.ts';
import { child, childrenOf, type Node, type Path } from '../document/tree.ts';
import { isOpen } from './check-schema.ts';
import type { Mistake } from './mistake.ts';
import { resourcesOf, typeNameOf, withoutBranches } from '../resource-types/resources.ts';

/** Rules about resource properties. The others repeat what the resolver reports, or give advice. */
const WANTED = /^(?:[EF]3\d{3}|E11[5-9]\d|E25\d\d|E9\d{3}|W3030)$/;
/** Among those, the ones that the resolver or the schemas decide: shape, dependencies, types, attributes. */
const COVERED = new Set([
  'E3001',
  'F3001',
  'F3004',
  'E3004',
  'E3005',
  'F3005',
  'F3006',
  'E3006',
  'F3007',
  'E3007',
  'F3016',
  'F3018',
  'E9004',
  'F3002',
  'F3012',
]);
/** CloudFormation takes a custom resource with more properties than this rule allows. */
const WRONG = 'E3010';
/** AWS is laxer than these: about the ARNs in a policy, and about a retired runtime in a function that exists. */
const DOUBTFUL = /^(?:E253[13] |E3510 .* does not match)/s;

let engine: Promise<Engine> | undefined;

async function startValidator(): Promise<Engine> {
  try {
    const [{ startPlainEngine }, { readData }] = await Promise.all([
      import('virtual:aws-validator'),
      import('virtual:data'),
    ]);
    return await startPlainEngine(await readData('validator.wasm'));
  } catch (thrown) {
    engine = undefined;
    throw thrown;
  }
}

/** A `Ref` that is still there has no known value, so the validator must not try the default. */
function templateFor(root: Node): Uint8Array {
  const data = toPlain(root);
  const parameters = isJsonObject(data) && isJsonObject(data['Parameters']) ? Object.values(data['Parameters']) : [];
  for (const parameter of parameters.filter(isJsonObject))
    for (const key of ['Default', 'AllowedValues']) delete parameter[key];
  return new TextEncoder().encode(JSON.stringify(data));
}

const holdsMacro = (node: Node): boolean =>
  Boolean(node.tag ?? child(node, 'Fn::Transform')) || [...childrenOf(node)].some(([, inner]) => holdsMacro(inner));

function mistakeOf(
  root: Node,
  { ruleId, severity, message, entity, propertyPath = '', conditionScenario }: Diagnostic,
): Mistake[] {
  const resource = entity?.entityType === 'Resource' ? resourcesOf(root).get(entity.logicalId) : undefined;
  if (!entity || !resource || !WANTED.test(ruleId) || COVERED.has(ruleId) || ruleId === WRONG) return [];
  if (typeNameOf(resource).startsWith('AWS::Serverless::') || holdsMacro(resource)) return [];
  const path: (string | number)[] = ['Resources', entity.logicalId];
  let node = resource;
  for (const name of propertyPath.split(/[.[\]]+/).filter(Boolean)) {
    const step = node.kind === 'list' ? Number(name) : name;
    const next = child(node, step);
    if (!next) break;
    if (isOpen(next)) return [];
    path.push(step);
    node = next;
  }
  // A policy may be given as JSON text.
  if (node.kind === 'scalar' && node.text.trimStart().startsWith('{') && ruleId.startsWith('E351')) return [];
  // The validator only warns of a value outside an enum. That is right where just its case is wrong.
  const choices = message.slice(message.indexOf('[')).toLowerCase();
  const isWrongChoice =
    ruleId === 'W3030' && node.kind === 'scalar' && !choices.includes(`'${node.text.toLowerCase()}'`);
  const isSure =
    (severity !== 'WARN' || isWrongChoice) &&
    !DOUBTFUL.test(`${ruleId} ${message}`) &&
    !child(resource, 'Condition') &&
    Object.keys(conditionScenario ?? {}).length === 0;
  const missing = /^'([^']+)' is a required property/.exec(message)?.[1];
  const name = path.slice(3).findLast((step) => typeof step === 'string');
  const text = `${name ? `${name}: ` : ''}${excerpt(message, 400).replace(/\.?$/, '.')}`;
  return [
    { severity: isSure ? 'error' : 'warning', code: `aws-${ruleId}`, message: text, path, ...(missing && { missing }) },
  ];
}

const keyOf = (path: Path, missing = ''): string => JSON.stringify([withoutBranches(path), missing]);

/** What the validator adds to the mistakes that are `known`. */
export async function checkWithValidator(root: Node, known: readonly Mistake[]): Promise<Mistake[]> {
  const validator = await (engine ??= startValidator());
  let diagnostics: readonly Diagnostic[];
  try {
    ({ diagnostics } = validator.validateTemplate(templateFor(root), { severityLevel: 'WARN' }, 'template.json'));
  } catch (thrown) {
    engine = undefined;
    throw thrown;
  }
  const seen = new Set(
    known.flatMap(({ path, missing, onKey, meant }) => [
      keyOf(path, missing),
      ...(onKey && meant ? [keyOf(path.slice(0, -1), meant)] : []),
    ]),
  );
  return diagnostics
    .flatMap((diagnostic) => mistakeOf(root, diagnostic))
    .toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
    .filter(({ path, missing, message }) => {
      // A rule about a whole map names the properties that it is about.
      const isAboutMap = path.length <= 3 && !missing;
      const named = [...message.matchAll(/\b[A-Z]\w+/g)].map(([word]) => word);
      const key = keyOf(path, isAboutMap ? message : missing);
      const isRepeat =
        seen.has(key) ||
        (!missing && named.some((word) => seen.has(keyOf(path, word)) || seen.has(keyOf([...path, word]))));
      seen.add(key);
      return !isRepeat;
    });
}
