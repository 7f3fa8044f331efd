// What AWS's transforms do: includes, then loops, then SAM.
import { remembered } from '../base/remembered.ts';
import { dialectOf } from '../document/tree/dialect.ts';
import { enforceLimits, LimitError, LIMITS, measure } from '../document/limits.ts';
import { own } from '../document/tree/plain.ts';
import { error, isError, warning, type Finding, type NotChecked } from '../findings/problem.ts';
import { keySpan, type Node, type SourceFile } from '../document/tree/tree.ts';
import { parametersOf } from '../parameters/form.ts';
import type { Values } from '../model/environment.ts';
import { isSecret, knownText } from '../resolve/context.ts';
import { LoopExpander, loopsIn } from '../resolve/loop-expander.ts';
import type { LoopExpansion, ResolveOptions } from '../resolve/model.ts';
import type { StackInputs } from '../model/environment.ts';
import { resourcesOf } from '../resource-types/resources.ts';
import { withDefinitions } from './definitions.ts';
import { withIncludes } from './includes.ts';
import type { SamExpander, SamExpansion } from './sam/expander.ts';
import { Snippets, type NearbyFiles } from './snippets.ts';

export interface Expansion {
  readonly root: Node;
  /** With the includes put in, but SAM's resources as they are written. */
  readonly written: Node;
  readonly loops: LoopExpansion | undefined;
  /** For each generated logical id, the SAM resource that made it. */
  readonly generatedBy: ReadonlyMap<string, string>;
  readonly findings: readonly Finding[];
  readonly notChecked: readonly NotChecked[];
}

export interface ExpandOptions extends ResolveOptions {
  readonly surroundings: NearbyFiles;
  /** Whether the text names another file at all. Most do not, and are spared the search. */
  readonly namesFiles: boolean;
  /** The result is handed out, so nothing is left to the resolver, which otherwise expands the loops that SAM need not see. */
  readonly isFinal?: boolean;
}

const FILE_NAMING = /AWS::Include|DefinitionUri|S3Location/;

export const namesFiles = remembered((file: SourceFile) => FILE_NAMING.test(file.text));

const NOTHING_GENERATED: Expansion['generatedBy'] = new Map();

/** What a transform may know. A parameter that has a value which only AWS knows does not take its default. */
function knownValues({ values: entered, previous = [] }: StackInputs, { passedParameters }: ResolveOptions) {
  const passed = [...(passedParameters ?? [])].flatMap(([id, node]) => {
    const text = isSecret(node) ? undefined : knownText(node);
    return text === undefined ? [] : [[id, text] as const];
  });
  const values: Values = { ...entered, ...Object.fromEntries(passed) };
  const given = [...previous, ...(passedParameters?.keys() ?? [])];
  return { values, unknownValues: new Set(given.filter((id) => own(values, id) === undefined)) };
}

/** With the `expand` setting the result is promised to be a plain template. */
function unexpandedSam(root: Node, { notChecked }: SamExpansion): Finding[] {
  if (!dialectOf(root).sam) return [];
  const reasons = notChecked.map(({ id, reason }) => `${id}: ${reason}`).join(' ');
  return [error('sam', `SAM cannot be expanded whole. ${reasons}`.trim(), keySpan(root, 'Transform'))];
}

function leftAsWritten(root: Node, includes: readonly NotChecked[]): Finding[] {
  const loops = dialectOf(root).extensions ? loopsIn(root) : [];
  return [
    ...loops.map(({ map, key }) =>
      warning(
        'not-expanded',
        `${key} is not expanded, because its list is not known or it has an error.`,
        keySpan(map, key),
      ),
    ),
    ...includes.map(({ reason, place }) => ({ ...warning('not-expanded', `A file is not put in. ${reason}`), place })),
  ];
}

/** Expands the successive versions of one template, each at the cost of what changed. */
export class Expander {
  private readonly loops = new LoopExpander();
  private sam: SamExpander | undefined;

  /** Past a limit, the template stays as it is written. */
  async expand(root: Node, inputs: StackInputs, options: ExpandOptions): Promise<Expansion> {
    try {
      return await this.expandAll(root, inputs, options);
    } catch (thrown) {
      if (!(thrown instanceof LimitError)) throw thrown;
      const findings = [error('limit', thrown.message)];
      return { root, written: root, loops: undefined, generatedBy: NOTHING_GENERATED, findings, notChecked: [] };
    }
  }

  private async expandAll(root: Node, inputs: StackInputs, options: ExpandOptions): Promise<Expansion> {
    const files = new Snippets(options.surroundings);
    const { values, unknownValues } = knownValues(inputs, options);
    function valueOf(name: string): string | undefined {
      const parameter = parametersOf(root).find(({ id, noEcho }) => id === name && !noEcho);
      const initial = unknownValues.has(name) ? undefined : parameter?.default;
      return parameter && (own(values, name) ?? initial);
    }
    const included = options.namesFiles ? await withIncludes(root, files, valueOf) : root;
    if (included !== root) enforceLimits(measure(included));
    const isSam = dialectOf(included).sam;
    const loops = isSam || options.isFinal ? this.loops.expand(included, inputs, options) : undefined;
    const looped = loops?.root ?? included;

    if (isSam && resourcesOf(looped).size > LIMITS.nestedResources) throw new LimitError('nestedResources');
    if (isSam) this.sam ??= new (await import('./sam/expander.ts')).SamExpander();
    const sam = isSam
      ? await this.sam?.expand(looped, {
          region: inputs.region,
          values,
          unknownValues,
          layout: options.surroundings.layout,
        })
      : undefined;
    // Half an expansion would make every name that it lacks look wrong.
    const generated = sam?.findings.some(isError) ? undefined : sam;
    const plain = generated?.root ?? looped;
    const whole = options.namesFiles ? await withDefinitions(plain, looped, files) : plain;
    if (whole !== plain) enforceLimits(measure(whole));
    return {
      root: whole,
      written: isSam ? looped : whole,
      loops,
      generatedBy: generated?.generatedBy ?? NOTHING_GENERATED,
      findings: [
        ...files.findings,
        ...(sam?.findings ?? []),
        ...(generated && options.isFinal ? unexpandedSam(whole, generated) : []),
        ...(options.isFinal ? leftAsWritten(whole, files.notChecked) : []),
      ],
      notChecked: [...files.notChecked, ...(sam?.notChecked ?? [])],
    };
  }
}
