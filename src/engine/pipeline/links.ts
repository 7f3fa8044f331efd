// What the stacks of one environment take from each other: exports, and outputs by the stack's name.
import { remembered } from '../base/remembered.ts';
import { withSteps } from '../document/tree/edit.ts';
import { callNode, FN } from '../document/tree/functions.ts';
import { absolute, type Layout } from '../findings/locate.ts';
import { error, info, warning, type Finding } from '../findings/problem.ts';
import { excerpt } from '../base/text.ts';
import { nearest } from '../base/close-match.ts';
import { textOf } from '../document/tree/scalars.ts';
import {
  child,
  entriesOf,
  keySpan,
  nodeAt,
  stringNode,
  type Node,
  type Span,
  type Step,
} from '../document/tree/tree.ts';
import { isSecret } from '../resolve/context.ts';
import { literalOf } from './crossing.ts';
import type { Rendering } from './rendering.ts';
import type { Stack } from './stack.ts';

/** A value that a stack offers to others. `key` is the `Unknown.key` of the call that takes it. */
export interface Offer {
  readonly key: string;
  readonly stack: string;
  /** The export's name, or for `Fn::GetStackOutput` the output's. */
  readonly name: string;
  /** The output, after the nested stacks around it: `Network/VpcId`. */
  readonly output: string;
  readonly value: Node;
  readonly span: Span | undefined;
  /** That of the offering stack. */
  readonly layout: Layout;
}

/** A value that a stack takes from another stack of the project. */
export interface Import {
  readonly from: Offer;
  /** The first call that reads it. */
  readonly span: Span | undefined;
}

const EXPORT = 'import:';
export const isExport = ({ key }: { readonly key: string }): boolean => key.startsWith(EXPORT);

const isBesideRoot = ({ inStackSet }: Stack): boolean => inStackSet === '';

export function offersOf(id: string, { stacks, inputs, layout }: Rendering): Offer[] {
  return stacks.filter(isBesideRoot).flatMap(({ prefix, resolution }) => {
    const outputs = child(resolution.root, 'Outputs');
    return [...entriesOf(outputs)].flatMap(([output, node]) => {
      const value = child(node, 'Value');
      if (!value) return [];
      const written = nodeAt(node, ['Export', 'Name']);
      const name = isSecret(written) ? undefined : textOf(literalOf(written));
      const offer = { stack: id, output: prefix + output, value, layout, span: keySpan(outputs, output) };
      const byName = `output:${inputs.stackName}/${output}`;
      const keys = prefix === '' && inputs.stackName ? [byName, `${byName}/${inputs.region}`] : [];
      return [
        ...(name === undefined ? [] : [{ ...offer, key: EXPORT + name, name }]),
        ...keys.map((key) => ({ ...offer, key, name: output })),
      ];
    });
  });
}

/** The calls that another stack could answer, by key. */
export const wantsOf = remembered(({ stacks, inputs }: Rendering): ReadonlyMap<string, Span | undefined> => {
  const unknowns = stacks.filter(isBesideRoot).flatMap(({ resolution }) => resolution.unknowns);
  const deferred = Object.values(inputs.deferred ?? {}).map((key) => ({ key, span: undefined }));
  const wanted = [...unknowns, ...deferred].filter(({ key }) => isExport({ key }) || key.startsWith('output:'));
  return new Map(wanted.toReversed().map(({ key, span }) => [key, span]));
});

/** What stands in the place of the call, with its explanation carried across. Nothing for an output that only AWS knows. */
export const linkedValue = remembered((offer: Offer): Node | undefined => {
  const { stack, name, output, value, span, layout } = offer;
  const literal = literalOf(value);
  const own: Step = { kind: 'export', name, detail: `the output ${output} of the stack ${stack}`, span };
  const behind = (literal?.steps ?? []).map((step) => ({ ...step, name: `${step.name} of ${stack}` }));
  // The other stack's fields and conditions are not this one's, nor is its layout.
  const steps = [own, ...behind].map((step): Step => ({
    ...step,
    kind: 'export',
    span: step.span && absolute(step.span, layout),
    pathSpan: undefined,
  }));
  const text = textOf(literal);
  const call = isExport(offer) ? callNode(FN.ImportValue, stringNode(name), true) : undefined;
  const bare = text === undefined ? call : stringNode(text);
  return bare && withSteps(bare, steps);
});

/** For an import that no stack in reach answers. `elsewhere` are the offers of other regions and accounts. */
export function unansweredImport(
  key: string,
  span: Span | undefined,
  inReach: readonly Offer[],
  elsewhere: readonly Offer[],
): Finding {
  const name = key.slice(EXPORT.length);
  const away = elsewhere.find((offer) => offer.key === key);
  const start = `No stack of the project exports "${excerpt(name)}"`;
  if (away)
    return warning('import-outside', `${start} here. ${away.stack} does, but in another region or account.`, span);
  const meant = nearest(
    name,
    inReach.flatMap((offer) => (isExport(offer) && Math.abs(offer.name.length - name.length) < 3 ? offer.name : [])),
  );
  return meant === undefined
    ? info('import-outside', `${start} in this environment, so it has to exist in AWS already.`, span)
    : warning('import-outside', `${start} in this environment. Did you mean "${meant}"?`, span);
}

export const repeatedExport = ({ name, span }: Offer, other: Offer): Finding =>
  error(
    'export-twice',
    `The stack ${other.stack} exports "${excerpt(name)}" too, and a region takes each name once.`,
    span,
  );

export const stackCycle = (ids: readonly string[], span: Span | undefined): Finding =>
  error(
    'stack-cycle',
    `Stacks import from each other in a cycle, so none can be created first: ${ids.join(' → ')}.`,
    span,
  );
