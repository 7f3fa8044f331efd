// Walks a value and folds its calls.
import { mapChildren, withEntry } from '../document/tree/edit.ts';
import type { ValueFunctionKey } from '../document/tree/function-table.ts';
import { callOf, FN, FUNCTIONS, isLoop, type Call } from '../document/tree/functions.ts';
import { excerpt } from '../base/text.ts';
import { didYouMean } from '../base/close-match.ts';
import { isNull } from '../document/tree/scalars.ts';
import type { Node } from '../document/tree/tree.ts';
import { choose, findInMap } from './choices.ts';
import { Context } from './context.ts';
import { fromAccount, getAZs, getStackOutput, importValue, withDynamicReferences } from './deploy-time.ts';
import { transformNames } from '../document/tree/dialect.ts';
import { base64, cidr, join, length, select, split, toJsonString } from './folds.ts';
import { needsExtensions, withLoopsExpanded } from './loops.ts';
import { getAtt, ref, sub } from './references.ts';
import type { Read, Surroundings, Trace } from './trace.ts';
import { hasDynamicReference } from './dynamic-reference.ts';

interface Fold {
  readonly fold: (context: Evaluation, call: Call) => Node | undefined;
  /** It folds its own arguments, because it deploys only some of them or reads them in its own way. */
  readonly isLazy?: true;
  /** Its argument is data, in which `AWS::NoValue` removes an item. */
  readonly takesData?: true;
}

const FOLDS: ReadonlyMap<string, Fold> = new Map(
  Object.entries({
    [FN.Ref]: { fold: ref },
    [FN.GetAtt]: { fold: getAtt },
    [FN.Sub]: { fold: sub, isLazy: true },
    [FN.If]: { fold: choose, isLazy: true },
    [FN.FindInMap]: { fold: findInMap, isLazy: true },
    [FN.Join]: { fold: join },
    [FN.Split]: { fold: split },
    [FN.Select]: { fold: select },
    [FN.Cidr]: { fold: cidr },
    [FN.Base64]: { fold: base64 },
    [FN.Length]: { fold: length, takesData: true },
    [FN.ToJsonString]: { fold: toJsonString, takesData: true },
    [FN.ImportValue]: { fold: importValue },
    [FN.GetAZs]: { fold: getAZs },
    [FN.GetStackOutput]: { fold: getStackOutput },
    [FN.Transform]: { fold: (context, { node }) => context.collection(node), isLazy: true },
  } satisfies Record<ValueFunctionKey, Fold>),
);

/** One property of a resource, with what it read. The resource's trace has its effects. */
export interface Property {
  readonly key: string;
  readonly written: Node;
  readonly effects: Trace;
  readonly reads: readonly Read[];
}

export class Evaluation extends Context {
  private depth = 0;
  private properties: { readonly of: Node; readonly found: Property[] } | undefined;

  /** A property by itself. */
  static property(surroundings: Surroundings, trace: Trace, written: Node): Node | undefined {
    const inner = new Evaluation(surroundings, trace);
    inner.depth = 1;
    return inner.evaluate(written);
  }

  /** As `evaluate`, but what a property reads goes with it into `found`, and not into the trace. */
  evaluateProperties(node: Node, found: Property[]): Node | undefined {
    this.properties = { of: node, found };
    const value = this.evaluate(node);
    this.properties = undefined;
    return value;
  }

  evaluate(node: Node): Node | undefined {
    const call = callOf(node);
    const value = call ? this.call(call) : node.kind === 'scalar' ? node : this.collection(node);
    return value?.kind === 'scalar' && hasDynamicReference(value.text) ? withDynamicReferences(this, value) : value;
  }

  collection(node: Node): Node {
    const isTop = this.depth++ === 0 && this.reach.state === 'live' && !this.beforeResources;
    const expanded = node.kind === 'map' ? withLoopsExpanded(this, node) : node;
    const found = expanded.kind === 'map' && expanded === this.properties?.of ? this.properties.found : undefined;
    const result = mapChildren(expanded, (value, key) => {
      if (key === FN.Transform) return this.macro(value);
      if (isLoop(key)) return value;
      if (isNull(value) && !value.tag && this.reach.state !== 'dead')
        this.report(
          'warning',
          'null-value',
          'This value is null, which CloudFormation refuses in most places.',
          value.source,
        );
      return isTop && value.kind !== 'scalar' ? this.remembered(value, String(key), found) : this.evaluate(value);
    });
    this.depth--;
    return result;
  }

  private remembered(written: Node, key: string, found: Property[] | undefined): Node | undefined {
    const { surroundings } = this;
    const { result, trace } = surroundings.properties.get(surroundings, '', written, (fresh) =>
      Evaluation.property(surroundings, fresh, written),
    );
    if (!found) this.trace.include(trace);
    else this.trace.includeEffects(trace);
    if (trace.reads.length > 0) found?.push({ key, written, effects: trace, reads: trace.reads });
    return result;
  }

  /** A macro's parameters mean what the macro says, so they are left as written. */
  private macro(argument: Node): Node {
    this.trace.macros.push(...transformNames(argument));
    const { length: reported } = this.trace.findings;
    this.evaluate(argument);
    this.trace.findings.length = reported;
    return argument;
  }

  private call(call: Call): Node | undefined {
    const { name, argument, node } = call;
    const row = FOLDS.get(name);
    if (!row) return this.unexpected(call);
    if (FUNCTIONS.get(name)?.extension) needsExtensions(this, name, node);
    const folded = row.isLazy ? argument : this.argument(argument, row);
    return row.fold(this, folded === argument ? call : { name, argument: folded, node: withEntry(node, name, folded) });
  }

  /** `AWS::NoValue` removes an item of a list, but not one of a function's arguments. */
  private argument(argument: Node, { takesData }: Fold): Node {
    if (argument.kind === 'scalar') return argument;
    if (argument.kind === 'list' && !takesData) return mapChildren(argument, (item) => this.evaluate(item) ?? item);
    return this.evaluate(argument) ?? argument;
  }

  private unexpected(call: Call): Node {
    const { name, node } = call;
    const known = FUNCTIONS.get(name);
    if (this.beforeResources && known?.readsAccount) return fromAccount(this, call);
    if (this.surroundings.dialect.macro) return node;
    const message = known
      ? `${name} works only in Conditions or Rules. Here, use an If.`
      : `There is no function ${excerpt(name)}.${didYouMean(name, FOLDS.keys())}`;
    this.malformed('unknown-function', message, node.source);
    return node;
  }
}
