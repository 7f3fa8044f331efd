// An operation of a patch file, and the places in it that findings and fixes point at.
import type { Document } from '../../document/parse/parse.ts';
import type { Finding, Fix } from '../../findings/problem.ts';
import { excerpt } from '../../base/text.ts';
import { quote, yamlString } from '../../document/tree/scalars.ts';
import { entriesOf, keySpan, type MapNode, type Node, type Span } from '../../document/tree/tree.ts';
import { respell, type PatchPath } from './path.ts';

export type OperationName =
  'set' | 'merge' | 'append' | 'unset' | 'tag' | 'add' | 'remove' | 'replace' | 'move' | 'copy' | 'test';
export type TargetKey = 'id' | 'type' | 'cdkPath' | 'holdsData';
/** Globs, or `true` or `false` for `holdsData`. Without any, it matches every resource. */
export type Target = ReadonlyMap<TargetKey, string>;

export interface Operation {
  readonly op: OperationName;
  readonly path: PatchPath;
  readonly from: PatchPath | undefined;
  readonly value: Node | undefined;
  /** A glob over the paths of the stack's templates. Absent: the root. */
  readonly file: string | undefined;
  readonly target: Target | undefined;
  /** Absent: at least one. */
  readonly expect: number | 'any' | undefined;
  readonly when: Node | undefined;
  readonly raw: boolean;
  /** The item in the patch file. */
  readonly node: MapNode;
}

export type OperationKey = Exclude<keyof Operation, 'node'> | 'enabled';

/** One item of a patch file. It has no operation when it is malformed or switched off. */
export interface PatchItem {
  readonly node: Node;
  /** The file that it is in. */
  readonly patch?: Document;
  readonly enabled: boolean;
  readonly operation: Operation | undefined;
  readonly findings: readonly Finding[];
}

/** The `op` of an item, which is where something about the whole operation is marked. */
export const operationSpan = (item: MapNode): Span | undefined => item.entries.get('op')?.source ?? item.source;

/** Where a fault in one key of a map is marked: at its value, or at the key where the value is a block or empty. */
export function spanOf(item: MapNode, key: string): Span | undefined {
  const { source } = item.entries.get(key) ?? {};
  if (!source) return operationSpan(item);
  return source.notation === 'block' || source.start === source.end ? keySpan(item, key) : source;
}

/** The operation in a few words, as in `set DeletionPolicy on AWS::S3::Bucket`. */
export function titleOf({ op, path, value, target, file }: Operation): string {
  const aim = Array.from(target ?? [], ([key, glob]) => (key === 'holdsData' ? `${key}: ${glob}` : glob)).join(' ');
  const what = op === 'tag' ? [...entriesOf(value).keys()].join(', ') : path.text;
  const parts = [op, what, aim && `on ${aim}`, file && `in ${file}`];
  return excerpt(parts.filter(Boolean).join(' '), 200);
}

export const listed = (names: readonly string[]): string => excerpt(names.slice(0, 50).join(', '), 200);

/** Text as it has to be written where `span` is. */
export const spelled = (text: string, span: Span, inFlow: boolean): string =>
  span.fragment.json ? quote(text) : yamlString(text, inFlow);

/** A fix that writes other text in place of a key or a scalar. */
export function textFix(title: string, span: Span | undefined, text: string, inFlow: boolean): Fix | undefined {
  return span && { title, span, text: spelled(text, span, inFlow) };
}

export const valueFix = (item: MapNode, key: string, text: string | undefined): Fix | undefined =>
  text === undefined
    ? undefined
    : textFix(`Change to ${excerpt(text)}`, item.entries.get(key)?.source, text, item.source?.notation !== 'block');

export const keyFix = (map: Node | undefined, key: string, meant: string | undefined): Fix | undefined =>
  meant === undefined ? undefined : textFix(`Change to ${excerpt(meant)}`, keySpan(map, key), meant, true);

/** Writes another name in place of one step of the path. */
export const stepFix = ({ node, path }: Operation, at: number, name: string | undefined): Fix | undefined =>
  name === undefined ? undefined : valueFix(node, 'path', respell(path, path.steps.with(at, { kind: 'name', name })));
