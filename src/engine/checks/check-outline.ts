// The names and the shape of sections and entries, where the resolver can read on in spite of them.
import { callOf, isFunctionKey } from '../document/tree/functions.ts';
import type { Finding } from '../findings/problem.ts';
import { excerpt } from '../base/text.ts';
import { isNull, textOf } from '../document/tree/scalars.ts';
import { child, childrenOf, entriesOf, itemsOf, nodeAt, type Node, type Path } from '../document/tree/tree.ts';
import { isCustom, typeNameOf } from '../resource-types/resources.ts';
import type { CheckInput, CheckReport, PathFinding } from './model.ts';
import { allAt, isOpen, plainEntries } from '../query/walk.ts';

interface NameRule {
  readonly code: Finding['code'];
  /** The maps whose keys it is about. */
  readonly route: string;
  readonly pattern: RegExp;
  readonly says: string;
}

const ALPHANUMERIC = /^[A-Za-z\d]{1,255}$/;
const NAME_RULES: readonly NameRule[] = [
  {
    code: 'invalid-mapping',
    route: 'Mappings',
    pattern: ALPHANUMERIC,
    says: 'The name of a mapping takes letters and digits',
  },
  {
    code: 'invalid-mapping',
    route: 'Mappings.*',
    pattern: /^[A-Za-z\d.-]{1,255}$/,
    says: 'The first key in a mapping takes letters, digits, dots and hyphens',
  },
  {
    code: 'invalid-mapping',
    route: 'Mappings.*.*',
    pattern: ALPHANUMERIC,
    says: 'The second key in a mapping takes letters and digits',
  },
];

interface ShapeRule {
  readonly code: Finding['code'];
  readonly route: string;
  readonly holds: (node: Node) => boolean;
  readonly says: string;
}

const isText = (node: Node): boolean => node.kind === 'scalar';
const isFilled = (node: Node): boolean => node.kind === 'scalar' || [...childrenOf(node)].length > 0;
const namesMacro = (node: Node): boolean => textOf(child(node, 'Name') ?? node) !== undefined;

const SHAPE_RULES: readonly ShapeRule[] = [
  {
    code: 'invalid-section',
    route: 'Transform',
    holds: (node) => (node.kind === 'list' ? node.items.every(namesMacro) : namesMacro(node)),
    says: 'Transform takes the name of a transform, a map with a Name, or a list of these.',
  },
  { code: 'invalid-mapping', route: 'Mappings.*', holds: isFilled, says: 'A mapping needs at least one key.' },
  {
    code: 'invalid-mapping',
    route: 'Mappings.*.*',
    holds: isFilled,
    says: 'Each key of a mapping needs at least one value.',
  },
  {
    code: 'invalid-mapping',
    route: 'Mappings.*.*.*',
    holds: (node) => !isNull(node) && itemsOf(node).every(isText),
    says: 'A value in a mapping is a text or a list of texts.',
  },
  {
    code: 'quota',
    route: 'Mappings.*.*',
    holds: (node) => entriesOf(node).size <= 200,
    says: 'A key of a mapping may have 200 values at most.',
  },
  { code: 'invalid-rule', route: 'Rules.*.Assertions', holds: isFilled, says: 'A rule needs at least one assertion.' },
  {
    code: 'invalid-rule',
    route: 'Rules.*.Assertions.*.AssertDescription',
    holds: isText,
    says: 'AssertDescription must be plain text.',
  },
  { code: 'invalid-output', route: 'Outputs.*.Description', holds: isText, says: 'Description must be plain text.' },
  {
    code: 'invalid-output',
    route: 'Outputs.*.Export',
    holds: (node) => isOpen(node) || entriesOf(node).size <= 1,
    says: 'Export takes a Name, and nothing else.',
  },
  {
    code: 'invalid-resource',
    route: 'Resources.*.Metadata',
    holds: (node) => !isText(node) || isNull(node),
    says: 'Metadata must be a map.',
  },
];

function checkResourceKeys(resource: Node, path: Path, { dialect }: CheckInput): PathFinding[] {
  const type = typeNameOf(resource);
  const findings: PathFinding[] = [];
  if (child(resource, 'Version') && !isCustom(type)) {
    const message = 'Only a custom resource takes a Version.';
    findings.push({ severity: 'error', code: 'invalid-resource', message, path: [...path, 'Version'], onKey: true });
  }
  if (type.startsWith('AWS::Serverless::') && !dialect.sam) {
    const message = `${excerpt(type)} needs "Transform: AWS::Serverless-2016-10-31".`;
    findings.push({ severity: 'error', code: 'needs-transform', message, path: [...path, 'Type'] });
  }
  const rotation = ['Properties', 'HostedRotationLambda'];
  const hasTransform = dialect.unexpanded.some((name) => name.startsWith('AWS::SecretsManager'));
  if (type === 'AWS::SecretsManager::RotationSchedule' && nodeAt(resource, rotation) && !hasTransform) {
    const message = 'HostedRotationLambda needs "Transform: AWS::SecretsManager-2024-09-16".';
    findings.push({ severity: 'error', code: 'needs-transform', message, path: [...path, ...rotation], onKey: true });
  }
  return findings;
}

export function checkOutline(input: CheckInput): CheckReport {
  const root = input.stack.template;
  const { extensions } = input.dialect;
  const at = (route: string) => allAt({ node: root, path: [] }, route).filter(({ node }) => !node.tag);
  const names = NAME_RULES.flatMap(({ code, route, pattern, says }) =>
    at(route).flatMap(({ node, path }) =>
      [...entriesOf(node).keys()]
        .filter((key) => !isFunctionKey(key) && !pattern.test(key))
        .map((key): PathFinding => {
          const message = `${says}, so it cannot be "${excerpt(key)}".`;
          // The language extensions look such keys up themselves, before CloudFormation sees the template.
          return { severity: extensions ? 'warning' : 'error', code, message, path: [...path, key], onKey: true };
        }),
    ),
  );
  const shapes = SHAPE_RULES.flatMap(({ code, route, holds, says }) =>
    at(route)
      .filter(({ node }) => !(extensions && callOf(node)) && !holds(node))
      .map(({ path }): PathFinding => ({ severity: 'error', code, message: says, path })),
  );
  const keys = plainEntries(root, 'Resources').flatMap(([id, node]) =>
    checkResourceKeys(node, ['Resources', id], input),
  );
  return { findings: [...names, ...shapes, ...keys] };
}
