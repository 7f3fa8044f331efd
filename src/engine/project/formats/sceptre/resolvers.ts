// Sceptre's resolvers, as far as the repository tells. None of them runs anything, or reads outside the project.
import { joinPath, stepsOf } from '../../../base/paths.ts';
import { customTag } from '../../../document/tree/plain.ts';
import { child, entriesOf, itemsOf, listNode, mapNode, stringNode, type Node } from '../../../document/tree/tree.ts';
import type { ReadFile } from '../../../expand/file-finder.ts';
import { holdsUnknown } from '../../../sources/jinja/unknowns.ts';
import { dataOf } from './config.ts';

/** Enough for any chain that people write, and the end of one that runs in a circle. */
const MOST_STEPS = 2000;

export const argumentOf = (node: Node): Node => ({ ...node, tag: undefined });

/** The text that Sceptre sends. Nothing unless all of it is known. */
export function sentText(node: Node | undefined): string | undefined {
  if (!node || customTag(node) || node.kind === 'map') return undefined;
  if (node.kind === 'list') {
    const items = node.items.map(sentText);
    return items.includes(undefined) ? undefined : items.join(',');
  }
  const data = dataOf(node);
  if (data === null || holdsUnknown(node.text)) return undefined;
  if (typeof data === 'number') return Number.isInteger(data) && node.text.includes('.') ? `${data}.0` : String(data);
  return typeof data === 'boolean' ? String(data) : node.text;
}

export class Resolvers {
  private steps = 0;
  private readonly config: Node;
  private readonly folder: string;
  private readonly readFile: ReadFile;

  constructor(config: ReadonlyMap<string, Node>, folder: string, readFile: ReadFile) {
    this.config = mapNode(config);
    this.folder = folder;
    this.readFile = readFile;
  }

  /** A resolver whose value is not known stays as it is. `!no_value` leaves nothing. */
  async resolved(node: Node): Promise<Node | undefined> {
    const tag = customTag(node);
    if (tag === '!no_value') return undefined;
    if (tag)
      return ++this.steps > MOST_STEPS ? node : ((await this.call(tag, await this.inside(argumentOf(node)))) ?? node);
    return this.inside(node);
  }

  private async inside(node: Node): Promise<Node> {
    if (node.kind === 'scalar') return node;
    const all = node.kind === 'list' ? node.items.map((item) => ['', item] as const) : [...node.entries];
    const kept: [string, Node][] = [];
    for (const [key, inner] of all) {
      const value = await this.resolved(inner);
      if (value) kept.push([key, value]);
    }
    return node.kind === 'list' ? listNode(kept.map(([, value]) => value)) : mapNode(kept);
  }

  private async call(tag: string, argument: Node): Promise<Node | undefined> {
    const [first, second] = itemsOf(argument);
    const [whole, text] = [sentText(argument), sentText(first)];
    const asNode = (made: string | undefined): Node | undefined => (made === undefined ? undefined : stringNode(made));
    if (tag === '!stack_attr' && whole !== undefined) {
      const steps = whole.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
      // One parameter may be secret where another is not, so none is copied.
      const found = steps[0] === 'parameters' ? undefined : steps.reduce<Node | undefined>(child, this.config);
      return found && this.resolved(found);
    }
    if ((tag === '!file_contents' || tag === '!file') && whole !== undefined) {
      const isInside = !/^[/~]|:/.test(whole) && stepsOf(whole).every((step) => !step.startsWith('.'));
      const isData = tag === '!file' && /\.(?:json|ya?ml)$/.test(whole);
      return isInside && !isData ? asNode((await this.readFile(joinPath(this.folder, whole)))?.text) : undefined;
    }
    if (text === undefined || !second || customTag(second)) return undefined;
    if (tag === '!select') return itemsOf(second).at(Number(text)) ?? child(second, text);
    const operand = sentText(second);
    if (tag === '!split' && operand !== undefined) return listNode(operand.split(text).map(stringNode));
    if (tag === '!join' && operand !== undefined) return stringNode(itemsOf(second).map(sentText).join(text));
    if (tag !== '!sub' || [...entriesOf(second).values()].some((value) => sentText(value) === undefined))
      return undefined;
    return stringNode(
      text.replaceAll(/\{\{|\}\}|\{(\w+)\}/g, (all, name?: string) =>
        name ? (sentText(child(second, name)) ?? all) : all.charAt(0),
      ),
    );
  }
}
