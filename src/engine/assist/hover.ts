// Hover and go-to-definition in the template and in patch files.
import { hitsAt } from '../document/cursor.ts';
import { placeOf } from '../document/locate.ts';
import { printTree } from '../document/print.ts';
import type { Place } from '../document/problem.ts';
import { textOf } from '../document/scalars.ts';
import { child, keySpan, type Path } from '../document/tree.ts';
import { helpFor } from '../patch/language.ts';
import type { Patching } from '../pipeline/render.ts';
import { describe } from '../resource-types/suggest.ts';
import { siteOf, spotsOf, stepsIn, valuePathOf } from './operation-site.ts';

export interface Hover {
  /** Plain text, each with YAML to show under it. */
  readonly values: readonly { readonly title: string; readonly yaml?: string }[];
  /** Markdown, never with the user's text in it. */
  readonly documentation?: string | undefined;
  readonly definition?: Place | undefined;
}

const MAX_LINES = 25;
const MAX_TARGETS = 3;

function clipped(yaml: string): string {
  const lines = yaml.trimEnd().split('\n', MAX_LINES + 1);
  return lines.map((line, index) => (index < MAX_LINES ? line.slice(0, 200) : '…')).join('\n');
}

function sectionsNamedAt(path: Path): string[] {
  const last = path.slice(-2).join(' ');
  if (/(?:Condition|Fn::If 0)$/.test(last)) return ['Conditions'];
  if (last === 'Fn::FindInMap 0') return ['Mappings'];
  return /(?:Ref|Fn::GetAtt(?: 0)?|DependsOn(?: \d+)?)$/.test(last) ? ['Parameters', 'Resources'] : [];
}

export async function hover(patching: Patching, file: string, offset: number): Promise<Hover | undefined> {
  const patch = patching.patches.find((document) => document.file.name === file);
  const document =
    patch ??
    (patching.template?.file.name === file && !patching.template.file.sourceLines ? patching.template : undefined);
  const hit = document && hitsAt(document, offset).at(-1);
  if (!document || !hit) return undefined;
  if (!patch) {
    const name = textOf(hit.node)?.split('.')[0] ?? '';
    const section = sectionsNamedAt(hit.path)
      .map((key) => child(document.root, key))
      .find((entries) => child(entries, name));
    const span = section && keySpan(section, name);
    return {
      values: [],
      documentation: patching.isCloudFormation ? await describe(document.root, hit.path) : undefined,
      definition: span && placeOf(span),
    };
  }
  const [index, key, ...inner] = hit.path;
  const site = typeof index === 'number' ? siteOf(patching, patch, index) : undefined;
  const isOnKey = offset < hit.keyEnd && (inner.length === 0 || key === 'target');
  if (isOnKey || key === 'op')
    return { values: [], documentation: helpFor(isOnKey ? String(hit.path.at(-1)) : (textOf(hit.node) ?? '')) };
  const base = site && key === 'value' ? valuePathOf(site) : undefined;
  if (base) return { values: [], documentation: await describe(site?.root, [...base, ...inner]) };
  const steps = key === 'target' ? [] : key === 'path' || key === 'from' ? stepsIn(textOf(hit.node) ?? '') : undefined;
  const spots = site && steps ? spotsOf(site, steps) : [];
  const [first] = spots;
  if (!first) return undefined;
  const values = spots.slice(0, MAX_TARGETS).map(({ node, path }) => {
    const where = site?.bases[0]?.length ? ` in ${path[1]}` : '';
    return node
      ? { title: `Before this operation${where}:`, yaml: clipped(printTree(node)) }
      : { title: `Nothing is here yet${where}.` };
  });
  const more = spots.length > MAX_TARGETS ? [{ title: `And ${spots.length - MAX_TARGETS} more resources.` }] : [];
  const span = first.nearest.source;
  return {
    values: [...values, ...more],
    documentation: await describe(site?.root, first.path),
    definition: span && placeOf(span),
  };
}
