// Operations under a resource, parameter or output that does not exist. They do not fail, so they have to be told apart
// from those that build a new entry, which only the end of the run can do.
import { suggestion } from '../../base/close-match.ts';
import { addTo } from '../../base/collections.ts';
import { FN, isFunctionKey } from '../../document/tree/functions.ts';
import { warning, type Finding, type Fix } from '../../findings/problem.ts';
import { excerpt } from '../../base/text.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { child, entriesOf, keySpan, mapNode, nodeAt, type Node } from '../../document/tree/tree.ts';
import { adviceOnOtherTemplates, EXPAND_ADVICE } from './generated-resources.ts';
import { OPERATIONS } from '../language/language.ts';
import { differInHash, likelyEntries } from './likely-entry.ts';
import type { LoopBody } from '../apply/loop-passes.ts';
import { keyFix, listed, spanOf, type Operation } from '../language/operation.ts';
import type { PathStep } from '../language/path.ts';
import { pathFix } from './retarget.ts';

const SECTIONS: ReadonlyMap<string, { readonly noun: string; readonly needs: string }> = new Map([
  ['Resources', { noun: 'resource', needs: 'Type' }],
  ['Parameters', { noun: 'parameter', needs: 'Type' }],
  ['Outputs', { noun: 'output', needs: 'Value' }],
]);

/** An entry that an operation names. */
export interface Address {
  readonly section: string;
  readonly id: string;
  readonly below: readonly PathStep[];
  /** Where the id is a key of a `merge`'s value and not a step of the path: the map that it is in. */
  readonly inValue?: Node | undefined;
}

export function addressesOf({ op, path, target, value }: Operation): Address[] {
  const [first, second, ...below] = path.steps;
  if (target) return [];
  const keysOf = (section: string, inValue: Node | undefined): Address[] =>
    op === 'merge' ? Array.from(entriesOf(inValue).keys(), (id) => ({ section, id, below: [], inValue })) : [];
  const all = !first
    ? [...SECTIONS.keys()].flatMap((section) => keysOf(section, child(value, section)))
    : second
      ? [{ section: first.name, id: second.name, below }]
      : keysOf(first.name, value);
  return all.filter(({ section, id }) => SECTIONS.has(section) && !isFunctionKey(id));
}

/** Points the operation at the entry `id` of `entries`. */
export const renameFix = (
  operation: Operation,
  { id: written, inValue }: Address,
  entries: Node | undefined,
  id: string,
): Fix | undefined => (inValue ? keyFix(inValue, written, id) : pathFix(operation, entries, id));

function loopAdvice({ id }: Address, loops: readonly LoopBody[]): string {
  const body = loops.find(({ passes }) => passes.some((pass) => pass.id === id));
  return body ? ` ${excerpt(body.loop)} makes it. Use a target that matches all its passes, or ${EXPAND_ADVICE}.` : '';
}

/** Looking for the likely entry reads the whole section, so past this many ids it is left out. */
const MAX_SUGGESTIONS = 600;

export class MissedPaths {
  private readonly absent = new Set<string>();
  private readonly suspects: { readonly operation: Operation; readonly address: Address }[] = [];

  /** Before the operation runs. An entry stays suspect once an operation has made it up. */
  note(operation: Operation, root: Node): void {
    if (OPERATIONS[operation.op].isRfc || !child(root, 'Resources')) return;
    for (const address of addressesOf(operation)) {
      const key = `${address.section} ${address.id}`;
      if (!nodeAt(root, [address.section, address.id])) this.absent.add(key);
      if (this.absent.has(key)) this.suspects.push({ operation, address });
    }
  }

  /** `root` is the template after all operations. `dead` has the entries that were written to and never became whole. */
  findings(root: Node, loops: () => readonly LoopBody[]) {
    const real = new Map<string, Node>();
    const realEntries = (section: string): Node => {
      const entries =
        real.get(section) ??
        mapNode([...entriesOf(child(root, section))].filter(([id]) => !this.absent.has(`${section} ${id}`)));
      real.set(section, entries);
      return entries;
    };
    const [misses, dead] = [new Map<Operation, Finding[]>(), new Map<Finding, Address>()];
    for (const [index, { operation, address }] of this.suspects.entries()) {
      const entries = index < MAX_SUGGESTIONS ? realEntries(address.section) : undefined;
      const finding = missOf(operation, address, root, entries, loops);
      if (!finding) continue;
      addTo(misses, operation, finding);
      if (operation.value && !isWholeIn(root, address)) dead.set(finding, address);
    }
    return { misses, dead };
  }
}

function isWholeIn(root: Node, { section, id }: Address): boolean {
  const entry = nodeAt(root, [section, id]);
  return (child(entry, SECTIONS.get(section)?.needs ?? '') ?? child(entry, FN.Transform) ?? entry?.tag) !== undefined;
}

function missOf(
  operation: Operation,
  address: Address,
  root: Node,
  entries: Node | undefined,
  loops: () => readonly LoopBody[],
): Finding | undefined {
  const { section, id, below, inValue } = address;
  const { noun = '' } = SECTIONS.get(section) ?? {};
  const made = nodeAt(root, [section, id]);
  const writes = operation.value !== undefined;
  // What was built and then moved or removed again has served its purpose.
  if (!made && writes) return undefined;
  const isWhole = isWholeIn(root, address);
  const likely = isWhole
    ? [...entriesOf(entries)].flatMap(([other, node]) =>
        differInHash(id, other) && textOf(child(node, 'Type')) === textOf(child(made, 'Type')) ? other : [],
      )
    : likelyEntries(entries, id, { below });
  if (isWhole && likely.length === 0) return undefined;

  const [meant, rival] = likely;
  const effect = !writes ? 'removes nothing' : isWhole ? 'adds one' : 'writes nothing there';
  const isResource = entries !== undefined && section === 'Resources';
  const inLoop = isResource ? loopAdvice(address, loops()) : '';
  const guess = rival === undefined ? suggestion(meant) : ` Did you mean one of ${listed(likely)}?`;
  const elsewhere = isResource && !isWhole ? adviceOnOtherTemplates(operation, [root], id) : undefined;
  const advice = inLoop || guess + (elsewhere?.advice ?? '');
  const isSure = !inLoop && meant !== undefined && rival === undefined;
  const fix = isSure ? renameFix(operation, address, entries, meant) : undefined;
  const span = inValue ? keySpan(inValue, id) : spanOf(operation.node, 'path');
  const message = `The template has no ${noun} "${excerpt(id)}", so this operation ${effect}.${advice}`;
  return warning('patch-miss', message, span, { fix, setting: inLoop ? 'expand' : elsewhere?.setting });
}
