// Walks a value and folds its calls.
import { mapChildren, withEntry } from '../document/edit.ts';
import { callOf, type Call } from '../document/functions.ts';
import { didYouMean, excerpt } from '../document/problem.ts';
import { isNull } from '../document/scalars.ts';
import type { Node } from '../document/tree.ts';
import { choose, findInMap } from './choices.ts';
import { Context } from './context.ts';
import { getAZs, getStackOutput, importValue, withDynamicReferences } from './deploy-time.ts';
import { transformNames } from '../document/dialect.ts';
import { base64, cidr, join, length, select, split, toJsonString } from './folds.ts';
import { isLoop, needsExtensions, withLoopsExpanded } from './loops.ts';
import { getAtt, ref, sub } from './references.ts';

type Fold = (context: Context, call: Call) => Node | undefined;

/** These fold their own arguments. */
const LAZY = new Map<string, Fold>([
  ['Fn::If', choose],
  ['Fn::FindInMap', findInMap],
  ['Fn::Sub', sub],
]);

const EAGER = new Map<string, Fold>([
  ['Ref', ref],
  ['Fn::GetAtt', getAtt],
  ['Fn::Join', join],
  ['Fn::Split', split],
  ['Fn::Select', select],
  ['Fn::Cidr', cidr],
  ['Fn::Base64', base64],
  ['Fn::Length', length],
  ['Fn::ToJsonString', toJsonString],
  ['Fn::ImportValue', importValue],
  ['Fn::GetAZs', getAZs],
  ['Fn::GetStackOutput', getStackOutput],
]);

const LOGIC = /^(?:Condition|Fn::(?:And|Or|Not|Equals|Contains|EachMember(?:Equals|In)))$/;
export const ACCOUNT_FUNCTIONS: ReadonlySet<string> = new Set(['Fn::RefAll', 'Fn::ValueOf', 'Fn::ValueOfAll']);

export class Evaluation extends Context {
  private depth = 0;

  evaluate(node: Node): Node | undefined {
    const call = callOf(node);
    const value = call ? this.call(call) : node.kind === 'scalar' ? node : this.collection(node);
    return value?.kind === 'scalar' && value.text.includes('{{resolve:') ? withDynamicReferences(this, value) : value;
  }

  private collection(node: Node): Node {
    const isTop = this.depth++ === 0 && this.reach.state === 'live' && !this.beforeResources;
    const result = mapChildren(node.kind === 'map' ? withLoopsExpanded(this, node) : node, (value, key) => {
      if (key === 'Fn::Transform') return this.macro(value);
      if (typeof key === 'string' && isLoop(key)) return value;
      if (isNull(value) && !value.tag && this.reach.state !== 'dead')
        this.report(
          'warning',
          'null-value',
          'This value is null, which CloudFormation refuses in most places.',
          value.source,
        );
      return isTop && value.kind !== 'scalar' && !callOf(value) ? this.remembered(value) : this.evaluate(value);
    });
    this.depth--;
    return result;
  }

  private remembered(property: Node): Node | undefined {
    const { facts } = this;
    const { result, trace } = facts.properties.get(facts, '', property, (fresh) => {
      const inner = new Evaluation(facts, fresh);
      inner.depth = 1;
      return inner.evaluate(property);
    });
    this.trace.include(trace);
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
    const lazy = LAZY.get(name);
    if (lazy) return lazy(this, call);
    if (name === 'Fn::Transform') return this.collection(node);
    if (name === 'Fn::Length' || name === 'Fn::ToJsonString') needsExtensions(this, name, node);
    const eager = EAGER.get(name);
    if (!eager) return this.unexpected(call);
    const folded = this.argument(call);
    return eager(this, folded === argument ? call : { name, argument: folded, node: withEntry(node, name, folded) });
  }

  /** `AWS::NoValue` removes an item of a list, but not one of a function's arguments. */
  private argument({ name, argument }: Call): Node {
    const isData = name === 'Fn::Length' || name === 'Fn::ToJsonString';
    if (argument.kind === 'scalar') return argument;
    if (argument.kind === 'list' && !isData) return mapChildren(argument, (item) => this.evaluate(item) ?? item);
    return this.evaluate(argument) ?? argument;
  }

  private unexpected({ name, node }: Call): Node {
    if (this.facts.dialect.macro || (this.beforeResources && ACCOUNT_FUNCTIONS.has(name))) return node;
    const message =
      LOGIC.test(name) || ACCOUNT_FUNCTIONS.has(name)
        ? `${name} works only in Conditions or Rules. Here, use an If.`
        : `There is no function ${excerpt(name)}.${didYouMean(name, [...LAZY.keys(), ...EAGER.keys()])}`;
    this.malformed('unknown-function', message, node.source);
    return node;
  }
}
