// Finds IAM actions that AWS does not publish. IAM accepts them, and they grant or deny nothing.
import { remembered } from '../base/remembered.ts';
import { excerpt } from '../base/text.ts';
import { nearest } from '../base/close-match.ts';
import { child, childrenOf, type Node, type Path } from '../document/tree/tree.ts';
import { itemsAt } from '../query/walk.ts';
import { isSecret, knownText } from '../resolve/context.ts';
import { actionNames, loadActions, loadIamIndex } from '../resource-types/iam.ts';
import { isCustom, resourcesOf, typeNameOf } from '../resource-types/resources.ts';
import { hasWildcard, patternCovers } from '../resource-types/wildcards.ts';
import type { CheckInput, CheckReport, PathFinding } from './model.ts';

interface Written {
  readonly action: string;
  readonly path: Path;
}

function actionsIn(node: Node, path: Path, holdsActions: boolean): Written[] {
  const isStatement = holdsActions || (path.includes('Statement') && child(node, 'Effect'));
  if (!isStatement) return [...childrenOf(node)].flatMap(([step, inner]) => actionsIn(inner, [...path, step], false));
  const keys = ['Action', 'NotAction'].filter((key) => !isSecret(child(node, key)));
  return keys
    .flatMap((key) => itemsAt({ node, path }, key))
    .flatMap((item) => {
      const action = knownText(item.node);
      return action === undefined ? [] : { action, path: item.path };
    });
}

async function faultOf(action: string): Promise<Pick<PathFinding, 'message' | 'meant'> | undefined> {
  const [prefix = '', name] = action.split(/:(.*)/s);
  if (hasWildcard(prefix) || /[${]/.test(action)) return undefined;
  const fault = (problem: string, meant?: string) => ({
    message: `"${excerpt(action)}" ${problem}.${meant ? ` Did you mean "${meant}"?` : ''}`,
    meant,
  });
  if (name === undefined) return fault('is not an IAM action, which is written as service:Name');
  const actions = await loadActions(prefix);
  if (!actions) {
    const service = nearest(prefix, Object.keys((await loadIamIndex()).services));
    return fault('names no service that IAM knows', service && `${service}:${name}`);
  }
  const [names, pattern] = [actionNames(actions), name.toLowerCase()];
  if (names.some((known) => patternCovers(pattern, known.toLowerCase()))) return undefined;
  if (hasWildcard(name)) return fault('matches no IAM action');
  const meant = nearest(name, names);
  return fault('is not an IAM action', meant && `${prefix}:${meant}`);
}

const checkResource = remembered(async (resource: Node): Promise<PathFinding[]> => {
  const [type, properties] = [typeNameOf(resource), child(resource, 'Properties')];
  if (!properties || isCustom(type)) return [];
  // IAM refuses an action without a service, which the services' rules report as an error.
  const found = actionsIn(properties, ['Properties'], type === 'AWS::Lambda::Permission').filter(
    ({ action }) => action.includes(':') || !type.startsWith('AWS::IAM::'),
  );
  const faults = await Promise.all(found.map(({ action }) => faultOf(action)));
  return found.flatMap(({ path }, at): PathFinding[] => {
    const fault = faults[at];
    return fault ? [{ severity: 'warning', code: 'unknown-action', path, ...fault }] : [];
  });
});

export async function checkActions({ root, known }: CheckInput): Promise<CheckReport> {
  const findings: PathFinding[] = [];
  for (const [id, resource] of resourcesOf(root)) {
    for (const finding of await checkResource(resource))
      findings.push({ ...finding, path: ['Resources', id, ...finding.path] });
  }
  const refused = new Set(known.flatMap(({ code, path }) => (code === 'invalid-statement' ? path.join() : [])));
  return { findings: findings.filter(({ path }) => !refused.has(path.join())) };
}
