// AWS's own validator, for either/or rules, conditional requirements, ranges, patterns and what a region lacks.
import { isSecret } from '../findings/disclose.ts';
import { FN } from '../document/tree/functions.ts';
import { own } from '../document/tree/plain.ts';
import type { NotChecked } from '../findings/problem.ts';
import { remembered } from '../base/remembered.ts';
import { excerpt } from '../base/text.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, childrenOf, entriesOf, nodeAt, type Node, type Path } from '../document/tree/tree.ts';
import { REGIONS } from '../parameters/regions.ts';
import { typeNames } from '../resource-types/catalog.ts';
import { typeNameOf, withoutBranches } from '../resource-types/resources.ts';
import type { CheckInput, CheckReport, PathFinding } from './model.ts';
import { placeAt, stackId } from '../query/place.ts';
import { isOpen, plainEntries } from '../query/walk.ts';
import {
  DOUBTFUL_KEYS,
  DOUBTFUL_RULES,
  ENUM_RULE,
  mayBeNewInstance,
  MISREADINGS,
  POLICY_RULES,
  REGION_RULE,
  REWORDED_RULES,
  RULES_ON_REFERENCES,
} from './validator-rules.ts';
import type { Diagnostic } from './validator.ts';

const SECTIONS: ReadonlyMap<string | undefined, string> = new Map([
  ['Resource', 'Resources'],
  ['Output', 'Outputs'],
]);

function isRewritten(node: Node): boolean {
  if (node.tag ?? child(node, FN.Transform)) return true;
  if (node.kind !== 'scalar') for (const [, inner] of childrenOf(node)) if (isRewritten(inner)) return true;
  return false;
}

const holdsMacro = remembered(isRewritten);

/** As far as the diagnostic's path exists and is known. */
function follow(root: Node, { entity, propertyPath = '' }: Diagnostic): { path: Path; node: Node } | undefined {
  const path: (string | number)[] = [SECTIONS.get(entity?.entityType) ?? '', entity?.logicalId ?? ''];
  let node = nodeAt(root, path);
  if (!node) return undefined;
  const names = propertyPath.startsWith(`${path.join('/')}/`)
    ? propertyPath.split('/').slice(2)
    : propertyPath.split(/[.[\]]+/);
  for (const name of names.filter(Boolean)) {
    const step: string | number = node.kind === 'list' ? Number(name) : name;
    const next: Node | undefined = isOpen(node) ? undefined : child(node, step);
    if (!next) break;
    path.push(step);
    node = next;
  }
  return { path, node };
}

function isSure({ ruleId, context, conditionScenario = {} }: Diagnostic, node: Node, entry: Node): boolean {
  const text = textOf(node);
  if (DOUBTFUL_RULES.has(ruleId) || child(entry, 'Condition') || Object.keys(conditionScenario).length > 0)
    return false;
  if (POLICY_RULES.has(ruleId)) return !text?.startsWith('arn:');
  const choices = context?.extra?.['allowed_values'];
  // Many services ignore the case of a choice.
  const isChoice = (choice: unknown): boolean => String(choice).toLowerCase() === text?.toLowerCase();
  return ruleId !== ENUM_RULE || (text !== undefined && Array.isArray(choices) && !choices.some(isChoice));
}

function findingOf(root: Node, diagnostic: Diagnostic, awsTypes: ReadonlySet<string>): PathFinding[] {
  const { ruleId, message, missing, names } = diagnostic;
  const at = follow(root, diagnostic);
  const entry = at && nodeAt(root, at.path.slice(0, 2));
  if (!at || !entry || holdsMacro(entry) || typeNameOf(entry).startsWith('AWS::Serverless::')) return [];
  const { node } = at;
  if (isOpen(node) && !RULES_ON_REFERENCES.has(ruleId)) return [];
  if (ruleId === REGION_RULE && !awsTypes.has(typeNameOf(entry))) return [];
  if (POLICY_RULES.has(ruleId) && textOf(node)?.trimStart().startsWith('{')) return [];
  const path = ruleId === REGION_RULE ? [...at.path.slice(0, 2), 'Type'] : at.path;
  const name = path.slice(3).findLast((step) => typeof step === 'string');
  const reported = { message, key: name, text: textOf(node), resource: entry };
  if (own(MISREADINGS, ruleId)?.(reported)) return [];
  const isDoubtful = (name !== undefined && own(DOUBTFUL_KEYS, ruleId) === name) || mayBeNewInstance(reported);
  const sentence = node.kind === 'scalar' && isSecret(node) ? 'Its value is not valid' : excerpt(message, 400);
  const said = own(REWORDED_RULES, ruleId)?.(sentence) ?? sentence;
  return [
    {
      severity: !isDoubtful && isSure(diagnostic, node, entry) ? 'error' : 'warning',
      code: `aws-${ruleId}`,
      message: `${name ? `${name}: ` : ''}${said.replace(/\.?$/, '.')}`,
      path,
      missing,
      names,
    },
  ];
}

const keyOf = (path: Path, missing = ''): string => JSON.stringify([withoutBranches(path), missing]);

/** Several of its rules, and an earlier check, often report one fault. */
function withoutRepeats(findings: readonly PathFinding[], known: readonly PathFinding[]): PathFinding[] {
  const seen = new Set(
    known
      .filter(({ severity, code }) => severity === 'error' || code === 'invalid-enum')
      .flatMap(({ path, missing, onKey, meant }) => [
        keyOf(path, missing),
        ...(onKey && meant ? [keyOf(path.slice(0, -1), meant)] : []),
      ]),
  );
  const rank = ({ severity, missing }: PathFinding): number =>
    Number(severity === 'error') * 2 + Number(Boolean(missing));
  return findings
    .toSorted((a, b) => rank(b) - rank(a))
    .filter(({ path, missing, names = [], code }) => {
      // A resource can break several rules about all its properties at once.
      const key = keyOf(path, path.length <= 3 && !missing && path[2] !== 'Type' ? code + names.join() : missing);
      const isRepeat =
        seen.has(key) ||
        (!missing && names.some((name) => seen.has(keyOf(path, name)) || seen.has(keyOf([...path, name]))));
      seen.add(key);
      return !isRepeat;
    });
}

const validationOf = remembered(({ root, dialect, region, validator }: CheckInput) => ({
  running:
    dialect.macro || plainEntries(root, 'Resources').length === 0 ? undefined : validator.validation(root, region),
}));

/** Lets a validator in another thread work beside the checks that come before its own, which reports a failure. */
export const startValidating = (input: CheckInput): void => void validationOf(input).running?.catch(() => undefined);

export async function checkWithValidator(input: CheckInput): Promise<CheckReport> {
  const { root, stack, dialect, region, known } = input;
  const gap = (reason: string, id = stackId(stack), code: NotChecked['code'] = 'validator'): NotChecked => ({
    code,
    id,
    reason,
  });
  if (dialect.macro)
    return { findings: [], notChecked: [gap("AWS's validator was not run, because a macro may rewrite all of it.")] };
  const { running } = validationOf(input);
  if (!running) return { findings: [] };
  const { diagnostics, isPartial } = await running;
  const awsTypes = await typeNames();
  const rewritten = [...entriesOf(child(root, 'Resources'))].filter(([, resource]) => holdsMacro(resource));
  return {
    findings: withoutRepeats(
      diagnostics.flatMap((diagnostic) => findingOf(root, diagnostic, awsTypes)),
      known,
    ),
    notChecked: [
      ...(isPartial ? [gap("AWS's validator could not work through all of it.", stackId(stack), 'crashed')] : []),
      ...(region && !REGIONS.includes(region) ? [gap('What this region offers is not known.', region, 'region')] : []),
      ...rewritten.map(([id]) => ({
        ...gap("AWS's validator passed over it, because it holds a macro or an unknown tag.", stack.prefix + id),
        place: placeAt(stack, ['Resources', id]),
      })),
    ],
  };
}
