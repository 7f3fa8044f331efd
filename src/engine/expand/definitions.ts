// An API's or a state machine's definition that lies in a file beside the template.
import { remembered } from '../base/remembered.ts';
import { withEntries, withEntry } from '../document/tree/edit.ts';
import { own } from '../document/tree/plain.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, entriesOf, nodeAt, type MapNode, type Node } from '../document/tree/tree.ts';
import { typeNameOf } from '../resource-types/resources.ts';
import type { Snippets } from './snippets.ts';

/** By type: the property that points at a file, and the one that holds the same content in place. */
const DEFINITIONS: Readonly<Record<string, { readonly pointer: string; readonly inline: string }>> = {
  'AWS::ApiGateway::RestApi': { pointer: 'BodyS3Location', inline: 'Body' },
  'AWS::ApiGatewayV2::Api': { pointer: 'BodyS3Location', inline: 'Body' },
  'AWS::StepFunctions::StateMachine': { pointer: 'DefinitionS3Location', inline: 'Definition' },
};

const isLocal = (location: Node | undefined): boolean => /^(?!\w+:\/\/)./.test(textOf(location) ?? '');

/**
 * Runs after SAM, which leaves a `DefinitionUri` alone but would add to a `DefinitionBody`.
 * `written` is the template before SAM, where the path still stands as the user gave it.
 */
export async function withDefinitions(root: Node, written: Node, files: Snippets): Promise<Node> {
  const resources = child(root, 'Resources');
  if (root.kind !== 'map' || resources?.kind !== 'map') return root;
  let entries: Map<string, Node> | undefined;
  for (const [id, resource] of resources.entries) {
    const row = own(DEFINITIONS, typeNameOf(resource));
    const properties = row && child(resource, 'Properties');
    if (!row || resource.kind !== 'map' || properties?.kind !== 'map') continue;
    const uri = nodeAt(written, ['Resources', id, 'Properties', 'DefinitionUri']);
    const location = uri ?? child(properties, row.pointer);
    const snippet = isLocal(location) && (await files.read(location, uri ? 'DefinitionUri' : row.pointer, id));
    if (!snippet) continue;
    (entries ??= new Map(resources.entries)).set(id, inlined(resource, properties, row, snippet));
  }
  return entries ? withEntry(root, 'Resources', withEntries(resources, entries)) : root;
}

const inlined = remembered(
  (resource: MapNode, properties: MapNode, row: (typeof DEFINITIONS)[string], snippet: Node): Node => {
    const others = entriesOf(withEntry(properties, row.pointer, undefined));
    return withEntry(resource, 'Properties', withEntries(properties, new Map([...others, [row.inline, snippet]])));
  },
);
