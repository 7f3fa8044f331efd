// What entries can look up in one version of a template and its values. Each answer is worked out on first use.
import { disclose } from '../findings/disclose.ts';
import { isLoop } from '../document/tree/functions.ts';
import { LimitError, LIMITS } from '../document/limits.ts';
import { customTag, own } from '../document/tree/plain.ts';
import { nearest } from '../base/close-match.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, entriesOf, type Node, type Step } from '../document/tree/tree.ts';
import { readParameter, type Parameter } from '../parameters/parameter.ts';
import { partitionOf } from '../parameters/regions.ts';
import { knownText, named } from './context.ts';
import type { Dialect } from '../document/tree/dialect.ts';
import { Evaluation } from './evaluate.ts';
import { decide, withOperandsFolded } from './logic.ts';
import { expandLoop, withLoopsExpanded } from './loops.ts';
import type { ResolveOptions } from './model.ts';
import type { StackInputs } from '../model/environment.ts';
import { PSEUDO_NAMES } from './references.ts';
import { areAlike, Memo, Reads, Trace } from './trace.ts';
import type { Binding, Decision, LookedUp, LookUp, Surroundings, Traced } from './trace.ts';

/** What outlives a version. */
export class ScopeMemory {
  readonly bindings = new WeakMap<Parameter, Binding & { readonly origin: string }>();
  readonly properties = new Memo<Node | undefined>();
  readonly loops = new Memo<[string, Node][]>();
  readonly conditions = new Memo<{ readonly decision: Decision; readonly folded: Node }>();
}

/** Intermediate texts count too, so the total may be several times the limit for one. */
const MAX_CHARACTERS = 5 * LIMITS.builtText;
/** A suggestion costs a pass over every name. */
const MAX_SUGGESTIONS = 50;
const MADE_BY_SAM = /^(?:Serverless|CodeDeployServiceRole|ApiGatewayDomainName|RecordSetGroup)/;

function remembered<Value>(compute: (name: string) => Value): (name: string) => Value {
  const known = new Map<string, Value>();
  return (name) => {
    const found = known.get(name);
    if (found !== undefined || known.has(name)) return found as Value;
    const value = compute(name);
    known.set(name, value);
    return value;
  };
}

/** When one of the values that a parent passes changes, all are made anew. */
const isSamePassed = (a: Node | undefined, b: Node | undefined): boolean =>
  a === b ||
  (a?.kind === 'scalar' && b?.kind === 'scalar' && a.text === b.text && areAlike(a.steps ?? [], b.steps ?? []));

export function logicContext(surroundings: Surroundings, trace: Trace): Evaluation {
  return Object.assign(new Evaluation(surroundings, trace), { beforeResources: true, revealSecrets: true });
}

export class Scope implements Surroundings {
  readonly dialect: Dialect;
  readonly revealSecrets: boolean;
  readonly properties: Surroundings['properties'];
  /** Of the loops that stand directly in a section. */
  readonly loopTraces: Trace[] = [];
  private readonly root: Node;
  private readonly inputs: StackInputs;
  private readonly options: ResolveOptions;
  private readonly memory: ScopeMemory;
  private readonly sections = new Map<string, Node | undefined>();
  private readonly decided = new Map<string, ReturnType<ScopeMemory['conditions']['get']>>();
  private readonly deciding = new Set<string>();
  private readonly spent = { nodes: 0, characters: 0, suggestions: 0 };

  constructor(root: Node, inputs: StackInputs, options: ResolveOptions, dialect: Dialect, memory = new ScopeMemory()) {
    this.root = root;
    this.inputs = inputs;
    this.options = options;
    this.dialect = dialect;
    this.memory = memory;
    this.properties = memory.properties;
    this.revealSecrets = options.revealSecrets ?? false;
  }

  readonly lookUp: LookUp = {
    parameter: (name) => this.bind(name),
    pseudo: (name) => this.pseudo(name),
    resource: (name) => this.resource(name),
    switchedOffBy: (id) => this.switchedOffBy(id),
    condition: (name) => this.decision(name),
    mapping: (name) => child(child(this.root, 'Mappings'), name),
    assumed: (key) => own(this.inputs.assumed, key),
    attribute: (name) => this.options.attributes?.get(name),
    linked: (key) => this.options.linked?.get(key),
    fact: (key) => this.options.fact?.(key),
    nearestName: remembered((name) => this.suggest(name, ['Parameters', 'Resources'], PSEUDO_NAMES)),
    nearestParameter: remembered((name) => this.suggest(name, ['Parameters'], PSEUDO_NAMES)),
    nearestResource: remembered((name) => this.suggest(name, ['Resources'])),
    nearestCondition: remembered((name) => this.suggest(name, ['Conditions'])),
    nearestMapping: remembered((name) => this.suggest(name, ['Mappings'])),
  };

  readonly reads = new Reads(this.lookUp);

  spend(nodes: number, characters: number): void {
    if ((this.spent.nodes += nodes) > LIMITS.nodes) throw new LimitError('nodes');
    if ((this.spent.characters += characters) > MAX_CHARACTERS) throw new LimitError('builtText');
  }

  /** A section with its loops expanded. While they are being expanded, it is seen as written. */
  section(name: 'Conditions' | 'Resources' | 'Outputs'): Node | undefined {
    const written = child(this.root, name);
    if (this.sections.has(name) || written?.kind !== 'map') return this.sections.get(name) ?? written;
    this.sections.set(name, written);
    const outer = new Evaluation(this, new Trace());
    const expanded = withLoopsExpanded(outer, written, (key, loop) => {
      const { result, trace } = this.memory.loops.get(this, key, loop, (fresh) =>
        expandLoop(Object.assign(new Evaluation(this, fresh), { beforeResources: true }), key, loop),
      );
      this.loopTraces.push(trace);
      return result;
    });
    this.loopTraces.push(outer.trace);
    this.sections.set(name, expanded);
    return expanded;
  }

  condition(name: string, node: Node): Traced<{ readonly decision: Decision; readonly folded: Node }> {
    const known = this.decided.get(name);
    if (known) return known;
    if (this.deciding.size >= LIMITS.depth) throw new LimitError('depth');
    this.deciding.add(name);
    const traced = this.memory.conditions.get(this, name, node, (trace) => {
      const inner = decide(logicContext(this, trace), node);
      const detail = `${inner.value ?? 'undecided'}: ${inner.explanation}`;
      const step: Step = { kind: 'condition', name, detail, span: node.source };
      const quiet = Object.assign(logicContext(this, new Trace()), { revealSecrets: false });
      return { decision: { ...inner, steps: [step, ...inner.steps] }, folded: withOperandsFolded(quiet, node) };
    });
    this.deciding.delete(name);
    this.decided.set(name, traced);
    return traced;
  }

  private decision(name: string): LookedUp<'condition'> {
    const section = this.section('Conditions');
    const node = child(section, name);
    if (!node) return this.dialect.macro || [...entriesOf(section).keys()].some(isLoop) ? 'made' : undefined;
    return this.deciding.has(name) ? 'cycle' : this.condition(name, node).result.decision;
  }

  private bind(name: string): Binding | undefined {
    const node = child(child(this.root, 'Parameters'), name);
    if (!node) return undefined;
    const parameter = readParameter(name, node);
    const entered = own(this.inputs.values, name);
    const keepsDeployed = entered === undefined && (this.inputs.previous?.includes(name) ?? false);
    const text = keepsDeployed ? undefined : (entered ?? parameter.default);
    const passed = this.options.passedParameters?.get(name);
    const known = this.memory.bindings.get(parameter);
    const isUnlike = this.inputs.unlike?.includes(name);
    const origin = isUnlike
      ? 'some other value'
      : passed
        ? 'from the parent stack'
        : text !== undefined
          ? entered === undefined
            ? ', the default'
            : ''
          : !keepsDeployed
            ? 'no value'
            : own(this.inputs.deferred ?? {}, name) === undefined
              ? 'its deployed value'
              : 'given at deploy time';
    if (known && known.text === text && isSamePassed(known.passed, passed) && known.origin === origin) return known;
    const shows = !isUnlike && !passed && text !== undefined;
    const detail = (shows ? disclose({ text, secret: parameter.noEcho }, { length: 80 }) : '') + origin;
    const step: Step = {
      kind: 'field',
      name,
      detail,
      span: node.source,
      secret: parameter.noEcho,
      ...(isUnlike && { unlike: true }),
    };
    const binding = { parameter, text, passed, step, origin };
    this.memory.bindings.set(parameter, binding);
    return binding;
  }

  private pseudo(name: string): string | undefined {
    const { region, account, stackName } = this.inputs;
    const partition = region ? partitionOf(region) : undefined;
    const values = {
      'AWS::Region': region,
      'AWS::AccountId': account,
      'AWS::StackName': stackName,
      'AWS::Partition': partition?.name,
      'AWS::URLSuffix': partition?.urlSuffix,
    };
    return own(values, name) || undefined;
  }

  /** The starts of the names that SAM, a module or a loop that stays open would make. */
  private readonly madePrefixes = remembered(() =>
    [...entriesOf(this.section('Resources'))].flatMap(([id, resource]) => {
      const type = child(resource, 'Type');
      const expands = type && (customTag(type) ?? /^AWS::Serverless::|::MODULE$/.test(textOf(type) ?? ''));
      return isLoop(id) ? '' : expands ? id : [];
    }),
  );

  private resource(name: string): LookedUp<'resource'> {
    if (child(this.section('Resources'), name)) return 'declared';
    const isMade =
      (this.dialect.sam && MADE_BY_SAM.test(name)) || this.madePrefixes('').some((prefix) => name.startsWith(prefix));
    return isMade ? 'made' : undefined;
  }

  private switchedOffBy(id: string): string | undefined {
    const written = child(child(this.section('Resources'), id), 'Condition');
    const value = written?.kind === 'map' ? logicContext(this, new Trace()).evaluate(written) : written;
    const name = knownText(value);
    const decision = name === undefined ? undefined : this.decision(name);
    return typeof decision === 'object' && decision.value === false ? value && named(value) : undefined;
  }

  private suggest(name: string, sections: readonly string[], more: Iterable<string> = []): string | undefined {
    if (this.spent.suggestions++ >= MAX_SUGGESTIONS) return undefined;
    const names = sections.flatMap((section) => [...entriesOf(child(this.root, section)).keys()]);
    return nearest(
      name,
      [...names, ...more].filter((other) => other !== name),
    );
  }
}
