// AWS::Serverless-2016-10-31, as AWS's translator expands it.
import { placeOf, type Layout } from '../../findings/locate.ts';
import type { Finding, NotChecked } from '../../findings/problem.ts';
import type { Node } from '../../document/tree/tree.ts';
import type { Values } from '../../model/environment.ts';
import { loadData } from '../../resource-types/catalog.ts';
import { assemble, type Assembly, type Finished } from './assemble.ts';
import { Generation } from './generate.ts';
import { Memory } from './memory.ts';
import type { Part, World } from './model.ts';

/** What a deployment tells the transform. An empty text is unknown. */
export interface SamContext {
  /** As entered or passed, without the defaults. */
  readonly values: Values;
  /** The parameters whose value is not their default, but is not known either, such as a parent stack's outputs. */
  readonly unknownValues?: ReadonlySet<string>;
  readonly region: string;
  /** Where the pieces of the text stand, for a tree from a `DocumentReader`. */
  readonly layout?: Layout;
}

export interface SamExpansion {
  /** It keeps the transform and `Globals` only if some resource could not be expanded, and then stands as written. */
  readonly root: Node;
  readonly findings: readonly Finding[];
  readonly notChecked: readonly NotChecked[];
  /** For each logical id that the user did not write, the id of the resource that made it. */
  readonly generatedBy: ReadonlyMap<string, string>;
}

/** Remembers its last template, so that an edit expands only the resources that depend on it. */
export class SamExpander {
  private readonly parts = new Memory<World, Part>();
  private readonly finished = new Memory<Assembly, Finished>();

  async expand(root: Node, { values, unknownValues, region, layout }: SamContext): Promise<SamExpansion> {
    if (root.kind !== 'map') return { root, findings: [], notChecked: [], generatedBy: new Map() };
    const managedPolicyPaths = (await loadData('managed-policy-paths.json')) as World['managedPolicyPaths'];
    const inputs = { root, values, unknownValues, region, managedPolicyPaths };
    this.parts.startRound();
    this.finished.startRound();
    const generation = new Generation(inputs, this.parts);
    const { root: expanded, parts, made } = assemble(root, generation.world, generation.parts, this.finished);
    const makers = made.map(({ id, cause }) => [id, String(cause.path[0])] as const);
    return {
      root: expanded,
      findings: parts.flatMap((part) => part.findings),
      notChecked: parts
        .flatMap((part) => part.doubts)
        .map(({ id, reason, span }) => ({ code: 'sam', id, reason, place: span && placeOf(span, layout) })),
      generatedBy: new Map(makers.filter(([id, maker]) => id !== maker)),
    };
  }
}
