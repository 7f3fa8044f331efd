// Where a resource may be that a template does not have as it is written.
import { dialectOf } from '../../document/tree/dialect.ts';
import type { Node } from '../../document/tree/tree.ts';
import { resourcesOf, typeNameOf } from '../../resource-types/resources.ts';
import type { Operation } from '../language/operation.ts';

export const EXPAND_ADVICE = 'turn on the "expand" setting (--expand), which expands the template before it is patched';

const NESTING_TYPES = ['AWS::CloudFormation::Stack', 'AWS::Serverless::Application'];

const typesIn = (root: Node): [id: string, type: string][] =>
  Array.from(resourcesOf(root), ([id, resource]) => [id, typeNameOf(resource)]);

/** SAM starts the id of what it generates with that of its own resource, or with "Serverless". */
function mayBeSams(root: Node, id: string | undefined): boolean {
  const makes = ([name, type]: [string, string]): boolean =>
    type.startsWith('AWS::Serverless::') && (id === undefined || id.startsWith(name) || id.startsWith('Serverless'));
  return dialectOf(root).sam && typesIn(root).some(makes);
}

/** Sentences to append to a message, and the setting that they advise, about a resource that was not found, by its id if the operation gives one. */
export function adviceOnOtherTemplates({ file }: Operation, roots: readonly Node[], id: string | undefined) {
  const isSams = roots.some((root) => mayBeSams(root, id));
  const nests = file === undefined && roots.flatMap(typesIn).some(([, type]) => NESTING_TYPES.includes(type));
  const advice =
    (isSams ? ` If SAM generates it, ${EXPAND_ADVICE}.` : '') +
    (nests ? ' If it is in a nested template, name that under "file".' : '');
  return { advice, setting: isSams ? ('expand' as const) : undefined };
}
