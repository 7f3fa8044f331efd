import { withEntries, withEntry } from '../../document/edit.ts';
import type { Finding, NotChecked } from '../../document/problem.ts';
import { textOf } from '../../document/scalars.ts';
import { child, entriesOf, type Node } from '../../document/tree.ts';
import type { Values } from '../../parameters/model.ts';

/** What a deployment tells the transform. An empty text is unknown. */
export interface SamContext {
  /** As entered or passed, without the defaults. */
  readonly values: Values;
  readonly region: string;
  readonly account: string;
  readonly stackName: string;
}

export interface SamExpansion {
  readonly root: Node;
  readonly findings: readonly Finding[];
  readonly notChecked: readonly NotChecked[];
  /** For each generated logical id, the id of the SAM resource that made it. */
  readonly generatedBy: ReadonlyMap<string, string>;
}

export class SamExpander {
  expand(root: Node, _context: SamContext): Promise<SamExpansion> {
    const resources = child(root, 'Resources');
    const entries = new Map(entriesOf(resources));
    const notChecked: NotChecked[] = [];
    for (const [id, resource] of entries) {
      if (textOf(child(resource, 'Type'))?.startsWith('AWS::Serverless::'))
        notChecked.push({ code: 'sam', id, reason: 'This SAM resource was not expanded.' });
    }
    const expanded =
      root.kind === 'map' && resources?.kind === 'map'
        ? withEntry(root, 'Resources', withEntries(resources, entries))
        : root;
    return Promise.resolve({ root: expanded, findings: [], notChecked, generatedBy: new Map() });
  }
}
