// Where a template calls a transform.
import { transformNames } from '../document/tree/dialect.ts';
import { FN } from '../document/tree/functions.ts';
import { child, childrenOf, oneOrMany, type Node } from '../document/tree/tree.ts';
import { resourcesOf } from '../resource-types/resources.ts';
import { remembered } from '../base/remembered.ts';
import { inside, siteIn, type Scope, type Site } from '../query/site.ts';

export interface TransformUse {
  readonly name: string;
  /** The resource that it stands in, or else its own name; with the prefix of its stack. */
  readonly owner: string;
  readonly site: Site;
}

const callsIn: (node: Node) => readonly Node[] = remembered((node) =>
  [...childrenOf(node)].flatMap(([key, inner]) =>
    key === FN.Transform ? inner : inner.kind === 'scalar' ? [] : callsIn(inner),
  ),
);

/** Transforms run before conditions are decided, so one in a resource that is switched off runs too. */
export function transformsOf(scope: Scope): TransformUse[] {
  const { patched, prefix } = scope.stack;
  const template = patched.root;
  const root = siteIn(scope, template);
  const owners = new Map([...resourcesOf(template)].flatMap(([id, node]) => callsIn(node).map((call) => [call, id])));
  const declared = child(template, 'Transform');
  return [...new Set([...(declared ? [declared] : []), ...callsIn(template)])]
    .flatMap((call) => oneOrMany(call).map((node) => ({ node, id: owners.get(call) })))
    .flatMap(({ node, id }) =>
      transformNames(node).map((name) => ({ name, owner: prefix + (id ?? name), site: inside(root, node) })),
    );
}
