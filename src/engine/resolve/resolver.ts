import { mapChildren, withEntry } from '../document/tree/edit.ts';
import { hasFunctionKey, isFunctionKey } from '../document/tree/functions.ts';
import { enforceLimits, LimitError } from '../document/limits.ts';
import { error, info, type Finding } from '../findings/problem.ts';
import { child, entriesOf, keySpan, type Node } from '../document/tree/tree.ts';
import { CycleFinder } from './cycles.ts';
import { dialectOf } from '../document/tree/dialect.ts';
import { idleReasons } from './effects.ts';
import { resolveOutput, resolveResource, type Entry, type Resource } from './entries.ts';
import { Evaluation } from './evaluate.ts';
import type { ConditionOutcome, LoopExpansion, Resolution, ResolveOptions, Unknown } from './model.ts';
import type { StackInputs } from '../model/environment.ts';
import { revised } from './revise.ts';
import { checkRule } from './rules.ts';
import { logicContext, Scope, ScopeMemory } from './scope.ts';
import { checkQuotas, checkSections } from './sections.ts';
import { totalSize } from './size.ts';
import { Memo, Trace, type Traced } from './trace.ts';

class Memory extends ScopeMemory {
  readonly resources = new Memo<Resource>();
  readonly outputs = new Memo<Entry>();
  readonly rules = new Memo<void>();
  readonly others = new Memo<Node | undefined>();
  readonly cycles = new CycleFinder();
}

function unexpandedNote(root: Node, names: readonly string[]): Finding[] {
  if (names.length === 0) return [];
  const message = `Not expanded here: ${names.join(', ')}. What it adds or changes is missing from the preview.`;
  return [info('not-expanded', message, child(root, 'Transform') && keySpan(root, 'Transform'))];
}

function resolveAll(root: Node, scope: Scope, memory: Memory, loops: LoopExpansion | undefined): Resolution {
  const conditions: ConditionOutcome[] = [];
  const resources: Entry[] = [];
  const [conditionTraces, valueTraces, ruleTraces]: [Trace[], Trace[], Trace[]] = [[], [], []];
  const resourceTraces: Trace[] = [];
  const revise = (last: Traced<Resource>) => revised(scope, last);

  function resolveEntry(section: string, id: string, node: Node): Node | undefined {
    if (section === 'Conditions') {
      const { result, trace } = scope.condition(id, node);
      conditions.push({
        name: id,
        value: result.decision.value,
        explanation: result.decision.explanation,
        steps: result.decision.steps,
        span: node.source,
      });
      conditionTraces.push(trace);
      return result.folded;
    }
    if (section === 'Outputs') {
      const { result, trace } = memory.outputs.get(scope, id, node, (fresh) =>
        resolveOutput(new Evaluation(scope, fresh), id, node),
      );
      valueTraces.push(trace);
      return result.resolved;
    }
    const compute = (fresh: Trace): Resource => resolveResource(new Evaluation(scope, fresh), id, node);
    const { result, trace } = memory.resources.get(scope, id, node, compute, revise);
    valueTraces.push(trace);
    resourceTraces.push(trace);
    resources.push(result.entry);
    return result.entry.resolved;
  }

  const resolved = mapChildren(root, (written, name) => {
    if (name === 'Globals' || name === 'Hooks') {
      const { result, trace } = memory.others.get(scope, name, written, (fresh) =>
        new Evaluation(scope, fresh).evaluate(written),
      );
      valueTraces.push(trace);
      return result;
    }
    if ((name !== 'Conditions' && name !== 'Resources' && name !== 'Outputs') || written.kind !== 'map') return written;
    const section = mapChildren(scope.section(name) ?? written, (node, id) =>
      isFunctionKey(id) ? node : resolveEntry(name, String(id), node),
    );
    return name !== 'Resources' && section !== written && entriesOf(section).size === 0 ? undefined : section;
  });
  for (const [name, rule] of entriesOf(child(root, 'Rules'))) {
    if (!isFunctionKey(name))
      ruleTraces.push(
        memory.rules.get(scope, name, rule, (fresh) => checkRule(logicContext(scope, fresh), name, rule)).trace,
      );
  }
  enforceLimits(totalSize(resolved.kind === 'map' ? withEntry(resolved, 'Resources', undefined) : resolved, resources));

  const { findings: loopFindings = [], unknowns: loopUnknowns = [], fields: liveFields = [] } = loops ?? {};
  const earlier = Object.assign(new Trace(), { findings: loopFindings, unknowns: loopUnknowns, liveFields });
  const loopTraces = [earlier, ...scope.loopTraces];
  const findings = checkSections(root, scope.dialect);
  const unknowns = new Map<string, Unknown>();
  const dynamicReferences = new Set<string>();
  const macros = new Set(scope.dialect.unexpanded);
  for (const trace of [...loopTraces, ...ruleTraces, ...conditionTraces, ...valueTraces]) {
    for (const finding of trace.findings) findings.push(finding);
    for (const unknown of trace.unknowns) if (!unknowns.has(unknown.key)) unknowns.set(unknown.key, unknown);
    for (const reference of trace.dynamicReferences) dynamicReferences.add(reference);
    for (const macro of trace.macros) macros.add(macro);
  }
  const sectionOf = (name: string): Node | undefined =>
    name === 'Resources' || name === 'Outputs' ? scope.section(name) : child(root, name);
  const unexpanded = [...macros];
  const hasOpenCalls = scope.dialect.macro || hasFunctionKey(scope.section('Resources'));
  const fields = hasOpenCalls ? [] : [...entriesOf(child(root, 'Parameters')).keys()];
  return {
    root: resolved,
    findings: [
      ...findings,
      ...checkQuotas(root, sectionOf, dynamicReferences.size),
      ...memory.cycles.find(resources, resourceTraces, scope.section('Resources')),
      ...unexpandedNote(root, unexpanded),
    ],
    conditions,
    resources,
    unknowns: [...unknowns.values()],
    unexpanded,
    idleFields: () => idleReasons(fields, [...loopTraces, ...valueTraces], ruleTraces),
  };
}

/** Resolves the successive versions of a template and its values, each at the cost of what changed. */
export class Resolver {
  private memory = new Memory();
  private rules = '';

  resolve(root: Node, inputs: StackInputs, options: ResolveOptions = {}): Resolution {
    const dialect = dialectOf(root);
    const rules = JSON.stringify([dialect, options.revealSecrets]);
    if (rules !== this.rules) [this.rules, this.memory] = [rules, new Memory()];
    try {
      return resolveAll(root, new Scope(root, inputs, options, dialect, this.memory), this.memory, options.loops);
    } catch (thrown) {
      if (!(thrown instanceof LimitError)) throw thrown;
      // What was remembered would let the next try get further on the same budget.
      this.memory = new Memory();
      const nothing = { conditions: [], resources: [], unknowns: [], unexpanded: [], idleFields: () => new Map() };
      return { ...nothing, root, findings: [error('limit', thrown.message)] };
    }
  }
}
