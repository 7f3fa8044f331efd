// Small facts about the resources of a template.
import { textOf } from '../document/scalars.ts';
import { child, entriesOf, type Node, type Path } from '../document/tree.ts';

export const resourcesOf = (root: Node | undefined): ReadonlyMap<string, Node> => entriesOf(child(root, 'Resources'));

export const typeNameOf = (resource: Node | undefined): string => textOf(child(resource, 'Type')) ?? '';

/** Takes any property and returns any attribute. */
export const isCustom = (typeName: string): boolean =>
  typeName === 'AWS::CloudFormation::CustomResource' || typeName.startsWith('Custom::');

/** The path that a value has once the `If`s above it are decided. */
export function withoutBranches(path: Path): Path {
  const at = path.findIndex((step, index) => step === 'Fn::If' && /^[12]$/.test(String(path[index + 1])));
  return at < 0 ? path : withoutBranches(path.toSpliced(at, 2));
}
