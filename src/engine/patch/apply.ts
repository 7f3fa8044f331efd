import { enforceLimits, LimitError, LIMITS, measure } from '../document/limits.ts';
import type { Document } from '../document/parse.ts';
import { error, isError, warning, type Finding } from '../document/problem.ts';
import { child, entriesOf, mapNode, type Node } from '../document/tree.ts';
import { decideCondition } from '../resolve/decide.ts';
import type { StackInputs } from '../resolve/model.ts';
import type { Change } from './change.ts';
import { Draft } from './draft.ts';
import { PatchFailure } from './failure.ts';
import { matchesPath } from './glob.ts';
import { operationSpan, readPatchFile, type Operation, type PatchItem } from './operation.ts';
import type { Outcome } from './outcome.ts';
import { recordOperation } from './record.ts';
import { runOperation } from './run-operation.ts';
import { targetedResources } from './target.ts';
import { inputNames, type FieldValues } from './value.ts';

export interface PatchOptions {
  readonly inputs: StackInputs & FieldValues;
  /** This template's path from the root template's folder, which `file` is matched with. Absent: its file's name. */
  readonly path?: string;
  /** Only for a nested template: the root, whose parameters and conditions `when` and `!Input` read. */
  readonly rootTemplate?: Node | undefined;
  readonly record?: boolean;
  /** Stops before this item, to give the template as it stands there. */
  readonly until?: Node | undefined;
}

export interface Patched {
  /** The template's path, as `file` sees it. */
  readonly path: string;
  /** After a failure, what the other operations made: good enough for the form, never for export. */
  readonly root: Node;
  readonly failed: boolean;
  readonly outcomes: readonly Outcome[];
  readonly changes: readonly Change[];
  /** The fields that `when` and `!Input` read. */
  readonly fields: ReadonlySet<string>;
  readonly findings: readonly Finding[];
}

/** Past this many, further failures are most likely caused by the first ones. */
const MAX_FAILURES = 20;
const CONDITION_SECTIONS = new Set(['Parameters', 'Mappings', 'Conditions', 'Transform']);

class PatchRun {
  readonly findings: Finding[] = [];
  readonly changes: Change[] = [];
  readonly fields = new Set<string>();
  readonly draft: Draft;
  readonly path: string;
  private readonly options: PatchOptions;
  private readonly intoJson: boolean;
  private context: Node | undefined;
  private readonly size: { nodes: number; depth: number; characters: number };

  constructor(template: Document, root: Node, options: PatchOptions) {
    this.draft = new Draft(root);
    this.path = options.path ?? template.file.name.slice(template.file.name.lastIndexOf('/') + 1);
    this.options = options;
    this.intoJson = template.format === 'json';
    this.size = { ...measure(root) };
  }

  isHere({ operation }: PatchItem): boolean {
    return operation?.file === undefined ? !this.options.rootTemplate : matchesPath(operation.file, this.path);
  }

  run(item: PatchItem): Outcome {
    let matched: readonly string[] = [];
    const { operation } = item;
    const first = this.changes.length;
    const outcome = (state: Outcome['state'], count = 0): Outcome => ({
      item,
      state,
      count,
      matched,
      changes: this.changes.slice(first),
    });
    if (!operation) return outcome(item.enabled ? 'failed' : 'off');
    try {
      if (!this.holds(operation)) return outcome('skipped');
      for (const field of inputNames(operation)) this.fields.add(field);
      if (operation.target) matched = targetedResources(this.draft.root, operation, operation.target);
      const count = this.apply(operation, matched);
      return outcome(count > 0 ? 'applied' : operation.op === 'test' ? 'passed' : 'unchanged', count);
    } catch (thrown) {
      if (thrown instanceof LimitError)
        this.findings.push(error('limit', thrown.message, operationSpan(operation.node)));
      else if (thrown instanceof PatchFailure) this.findings.push(thrown.finding);
      else throw thrown;
      return outcome('failed');
    }
  }

  private apply(operation: Operation, ids: readonly string[]): number {
    const { inputs: fields, rootTemplate } = this.options;
    let count = 0;
    runOperation(
      operation,
      this.draft,
      ids,
      { fields, rootTemplate, intoJson: this.intoJson },
      ({ changes, findings }) => {
        if (changes.length > 0) count++;
        for (const finding of findings) this.findings.push(finding);
        for (const change of changes) {
          this.changes.push(change);
          if (change.value && operation.op !== 'move') this.grow(change.value);
        }
      },
    );
    return count;
  }

  private grow(value: Node): void {
    const { nodes, characters } = measure(value);
    this.size.nodes += nodes;
    this.size.characters += characters;
    enforceLimits(this.size);
  }

  /** The template without its resources, which no condition reads and which can so stay open. */
  private conditionContext(): Node {
    const sections = [...entriesOf(this.draft.root)].filter(([name]) => CONDITION_SECTIONS.has(name));
    const isSame = (node: Node): boolean =>
      entriesOf(node).size === sections.length && sections.every(([name, section]) => child(node, name) === section);
    if (!this.context || !isSame(this.context))
      this.context = mapNode(sections.map(([name, section]) => [name, this.draft.seal(section)]));
    return this.context;
  }

  private holds({ when }: Operation): boolean {
    if (!when) return true;
    const { value, explanation, findings, fields } = decideCondition(
      this.options.rootTemplate ?? this.conditionContext(),
      when,
      this.options.inputs,
    );
    for (const field of fields) this.fields.add(field);
    const cause = findings.find(isError);
    if (cause) throw new PatchFailure('patch-when', cause.message, when.source);
    if (value === undefined)
      throw new PatchFailure('patch-when', `"when" cannot be decided here: ${explanation}`, when.source);
    return value;
  }
}

function copilotWarnings({ file }: Document, items: readonly PatchItem[]): Finding[] {
  if (!file.name.endsWith('cfn.patches.yml')) return [];
  return items.flatMap(({ operation }) =>
    operation && !['add', 'remove', 'replace'].includes(operation.op)
      ? warning(
          'patch-not-copilot',
          `Copilot itself reads only add, remove and replace, not "${operation.op}".`,
          operationSpan(operation.node),
        )
      : [],
  );
}

export function applyPatches(
  template: Document,
  root: Node,
  patches: readonly Document[],
  options: PatchOptions,
): Patched {
  const run = new PatchRun(template, root, options);
  // What is wrong with a patch file itself is said once, for the root.
  const reportOnce = (findings: readonly Finding[]): void => {
    if (!options.rootTemplate) for (const finding of findings) run.findings.push(finding);
  };
  const items = patches.flatMap((patch) => {
    const read = readPatchFile(patch);
    // A number with a leading zero is quoted when it is written, so the warning about it would mislead.
    const syntax = patch.findings.filter((finding) => finding.code !== 'leading-zero');
    reportOnce([...syntax, ...read.findings, ...copilotWarnings(patch, read.items)]);
    return read.items;
  });
  const extra = items[LIMITS.operations];
  if (extra) reportOnce([error('limit', new LimitError('operations').message, extra.node.source)]);

  const outcomes: Outcome[] = [];
  let failures = 0;
  for (const item of extra ? [] : items) {
    if (item.node === options.until) break;
    reportOnce(item.findings);
    const outcome: Outcome = run.isHere(item)
      ? run.run(item)
      : { item, state: 'elsewhere', count: 0, matched: [], changes: [] };
    outcomes.push(outcome);
    if (outcome.state === 'failed' && (++failures === MAX_FAILURES || run.findings.at(-1)?.code === 'limit')) break;
  }
  const record = options.record ? recordOperation(outcomes) : undefined;
  if (record) run.run(record);

  const { findings, changes, fields } = run;
  const isTooLarge = findings.some((finding) => finding.code === 'limit');
  return {
    path: run.path,
    root: isTooLarge ? root : run.draft.seal(),
    failed: findings.some(isError),
    outcomes,
    changes,
    fields,
    findings,
  };
}
