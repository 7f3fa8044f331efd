// One level of a resource's properties, as the rows of a form.
import { callOf } from '../document/tree/functions.ts';
import { printInline, printTree } from '../document/print/print.ts';
import { excerpt } from '../base/text.ts';
import { nodeAt, type Node } from '../document/tree/tree.ts';
import { loadType } from '../resource-types/catalog.ts';
import { UPDATE_LABELS } from '../resource-types/model.ts';
import { documentationUrl, propertyAt } from '../resource-types/property.ts';
import { resourcesOf, typeNameOf } from '../resource-types/resources.ts';

export interface PropertyRow {
  readonly name: string;
  /** `group` has rows of its own; `yaml` takes any value, as YAML. */
  readonly control: 'text' | 'number' | 'choice' | 'group' | 'yaml';
  readonly options: readonly string[];
  /** Empty when it is not set. */
  readonly value: string;
  readonly facts: string;
  readonly description: string;
  readonly url: string;
}

const CONTROLS: Partial<Record<string, PropertyRow['control']>> = {
  string: 'text',
  number: 'number',
  integer: 'number',
};

const firstSentence = (markdown = ''): string =>
  excerpt(
    /^[^]*?(?:\.\s|\n|$)/
      .exec(markdown.replaceAll(/\[([^\]]*)\]\([^)]*\)/g, '$1').replaceAll(/[`*]/g, ''))?.[0]
      .trim() ?? '',
    240,
  );

/** Those that are set come first. Nothing for a type without a schema. */
export async function propertyRows(root: Node, id: string, path: readonly string[]): Promise<PropertyRow[]> {
  const type = await loadType(typeNameOf(resourcesOf(root).get(id)));
  const names = Object.keys((type && propertyAt(type, path))?.schema.properties ?? {});
  const rows = names.flatMap((name): PropertyRow[] => {
    const property = type && propertyAt(type, [...path, name]);
    if (!property) return [];
    const { schema, required, updateRequires } = property;
    const node = nodeAt(root, ['Resources', id, 'Properties', ...path, name]);
    const options = (schema.enum ?? (schema.type === 'boolean' ? [true, false] : [])).map(String);
    const scalar = options.length > 0 ? 'choice' : (CONTROLS[String(schema.type)] ?? 'yaml');
    const isPlain = !node || (node.kind === 'scalar' && !node.tag && !node.text.includes('\n'));
    const control =
      schema.properties && (!node || (node.kind === 'map' && !callOf(node))) ? 'group' : isPlain ? scalar : 'yaml';
    const asYaml = (value: Node): string =>
      callOf(value) && printInline(value).length < 80 ? printInline(value) : printTree(value).trimEnd();
    const value = !node ? '' : control !== 'yaml' && node.kind === 'scalar' ? node.text : asYaml(node);
    const facts = [required && 'Required.', !type.transform && `Update requires: ${UPDATE_LABELS[updateRequires]}.`]
      .filter(Boolean)
      .join(' ');
    const [description, url] = [firstSentence(schema.description), documentationUrl(type, property)];
    return [{ name, control, options, value, facts, description, url }];
  });
  return rows.toSorted((a, b) => Number(b.value !== '') - Number(a.value !== ''));
}
