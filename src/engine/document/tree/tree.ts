import { remembered } from '../../base/remembered.ts';
/** The immutable tree that every stage reads. `!Ref X` and `{Ref: X}` are both a map with one entry. */
export type Node = ScalarNode | MapNode | ListNode;
export type Collection = MapNode | ListNode;
export type Path = readonly (string | number)[];

export interface SourceFile {
  readonly name: string;
  readonly text: string;
  /** In text that Jinja or ytt annotations made: for each line, the line of the file `name` that it came from. */
  readonly sourceLines?: readonly number[] | undefined;
  /** `get-template` printed it, with a `?` for each character outside ASCII. */
  readonly hasLostCharacters?: boolean | undefined;
}

export interface Placement {
  readonly parent: Fragment;
  readonly offset: number;
}

/**
 * A piece of a file that was parsed as a unit. Spans count from its start, so they stay valid when
 * other entries grow. A piece that several versions share knows only its file: each version's `Layout` says where
 * it stands there.
 */
export interface Fragment {
  readonly text: string;
  readonly json: boolean;
  readonly place: Placement | { readonly file: string; readonly sourceLines?: readonly number[] | undefined };
}

export interface Span {
  readonly fragment: Fragment;
  readonly start: number;
  readonly end: number;
}

/** Where one entry or item stands, in the offsets of its collection's fragment. */
export interface Slot {
  /** Absent in a list. */
  readonly key?: string | undefined;
  readonly value: Node;
  readonly start: number;
  readonly keyEnd: number;
  /** Just past the `:` or `-`. Absent where the value cannot be swapped alone (`? key`, `{key}`). */
  readonly indicatorEnd?: number;
  readonly valueStart: number;
  readonly valueEnd: number;
  /** In a block collection, the end of the last line, with its comment. */
  readonly end: number;
  readonly isMerge?: true;
}

export type Notation =
  | 'plain'
  | 'quoted'
  | 'block-scalar'
  | 'alias'
  | 'block'
  | 'flow'
  /** `[key: value]` */
  | 'pair'
  /** `!Ref X` */
  | 'short-call';

/** A node's text, from its tag or anchor to its last character. */
export interface Source extends Span {
  readonly notation: Notation;
  /** The column of the enclosing block collection, on which continuation lines depend. */
  readonly parentColumn: number;
  /** The column of a block collection's keys or dashes. */
  readonly column: number;
  readonly slots: readonly Slot[];
}

/** One link in the chain that explains a value. */
export interface Step {
  readonly kind:
    'field' | 'pseudo' | 'condition' | 'mapping' | 'assumed' | 'loop' | 'patch' | 'transform' | 'export' | 'fact';
  readonly name: string;
  readonly detail: string;
  readonly span?: Span | undefined;
  /** The `path` of a patch operation, where a key that it spells is marked. */
  readonly pathSpan?: Span | undefined;
  /** The value came from a `NoEcho` field. */
  readonly secret?: boolean;
  /** The field's value is unknown, but equals no text that it is compared with. */
  readonly unlike?: true;
  /** The patch operation turned off the resource-schema checks. */
  readonly raw?: boolean;
}

interface Common {
  /** A tag that is not a CloudFormation function, such as `!reference`. */
  readonly tag?: string | undefined;
  readonly source?: Source | undefined;
  /** `splice`: the source text still frames the node but its children changed. `rewrite`: it only gives the place. */
  readonly edit?: 'splice' | 'rewrite' | undefined;
  readonly anchor?: string | undefined;
  readonly alias?: { readonly name: string; readonly target: Node } | undefined;
  /** Comments that travel with a value from a patch file. */
  readonly comments?: { readonly above: readonly string[]; readonly beside: string } | undefined;
  readonly steps?: readonly Step[] | undefined;
}

export type ScalarType = 'string' | 'number' | 'boolean' | 'null';

export interface ScalarNode extends Common {
  readonly kind: 'scalar';
  readonly type: ScalarType;
  /** As spelled: `8.10`, `Yes`. */
  readonly text: string;
}

export interface MapNode extends Common {
  readonly kind: 'map';
  readonly entries: ReadonlyMap<string, Node>;
  /** Whether a function call is written as a tag. */
  readonly short?: boolean | undefined;
  /** What a `<<` key contributes. It is part of `entries` too, unless overridden. */
  readonly inherited?: ReadonlyMap<string, Node> | undefined;
}

export interface ListNode extends Common {
  readonly kind: 'list';
  readonly items: readonly Node[];
  /** After an edit: for each item, the index of the source slot it stands in, or -1. */
  readonly places?: readonly number[] | undefined;
}

export const stringNode = (text: string): ScalarNode => ({ kind: 'scalar', type: 'string', text });

export const listNode = (items: readonly Node[]): ListNode => ({ kind: 'list', items });

export const mapNode = (entries: Iterable<readonly [string, Node]>): MapNode => ({
  kind: 'map',
  entries: new Map(entries),
});

export function child(node: Node | undefined, step: string | number): Node | undefined {
  if (node?.kind === 'map') return node.entries.get(String(step));
  return node?.kind === 'list' && typeof step === 'number' ? node.items[step] : undefined;
}

export const nodeAt = (node: Node | undefined, path: Path): Node | undefined =>
  path.reduce<Node | undefined>(child, node);

/** The root and each node below it, as far as the path exists. */
export function nodesAlong(root: Node, path: Path): Node[] {
  const nodes = [root];
  for (const step of path) {
    const next = child(nodes.at(-1), step);
    if (!next) break;
    nodes.push(next);
  }
  return nodes;
}

const NO_ENTRIES: ReadonlyMap<string, Node> = new Map();

/** A map's entries; none for anything else. */
export const entriesOf = (node: Node | undefined): ReadonlyMap<string, Node> =>
  node?.kind === 'map' ? node.entries : NO_ENTRIES;

/** A list's items; none for anything else. */
export const itemsOf = (node: Node | undefined): readonly Node[] => (node?.kind === 'list' ? node.items : []);

/** For what may be written as a list, or as one value in its place. */
export const oneOrMany = (node: Node | undefined): readonly Node[] =>
  node?.kind === 'list' ? node.items : node ? [node] : [];

/** The keys that any of the maps has, each once. */
export const keysOf = (...maps: (Node | undefined)[]): string[] => [
  ...new Set(maps.flatMap((map) => [...entriesOf(map).keys()])),
];

export function childrenOf(node: Node): Iterable<readonly [string | number, Node]> {
  return node.kind === 'list' ? node.items.entries() : entriesOf(node);
}

const slotsByKey = remembered((source: Source) => new Map(source.slots.map((slot) => [slot.key, slot])));

export const slotOf = (source: Source | undefined, key: string): Slot | undefined =>
  source && slotsByKey(source).get(key);

/** The place of a key, or of its value where a patch added the entry. */
export function keySpan(map: Node | undefined, key: string): Span | undefined {
  const slot = slotOf(map?.source, key);
  if (!slot || !map?.source) return child(map, key)?.source ?? map?.source;
  return { fragment: map.source.fragment, start: slot.start, end: slot.keyEnd };
}

export const sourceText = (span: Span): string => span.fragment.text.slice(span.start, span.end);
