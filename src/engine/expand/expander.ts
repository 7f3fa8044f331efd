// What AWS's transforms do: includes, then loops, then SAM.
import { dialectOf } from '../document/dialect.ts';
import { own } from '../document/plain.ts';
import { isError, type Finding, type NotChecked } from '../document/problem.ts';
import type { Node } from '../document/tree.ts';
import { parametersOf } from '../parameters/form.ts';
import type { Values } from '../parameters/model.ts';
import { isSecret, knownText } from '../resolve/context.ts';
import { LoopExpander } from '../resolve/loop-expander.ts';
import type { LoopExpansion, ResolveOptions, StackInputs } from '../resolve/model.ts';
import { withDefinitions } from './definitions.ts';
import { INCLUDE, withIncludes } from './includes.ts';
import type { SamExpander } from './sam/expander.ts';
import { Snippets, type Surroundings } from './snippets.ts';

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
  readonly surroundings: Surroundings;
  /** Whether the text names another file at all. Most do not, and are spared the search. */
  readonly namesFiles: boolean;
  /** Loops are otherwise left to the resolver, unless SAM has to see what they make. */
  readonly withLoops?: boolean;
}

const FILE_NAMING = [INCLUDE, 'DefinitionUri', 'S3Location'];

export const namesFiles = (texts: readonly string[]): boolean =>
  texts.some((text) => FILE_NAMING.some((mark) => text.includes(mark)));

const NOTHING_GENERATED: Expansion['generatedBy'] = new Map();

/** The values that a transform may know. A parameter that is passed, but only known to AWS, has no default either. */
function valuesFor({ values }: StackInputs, { passedParameters = new Map() }: ResolveOptions): Values {
  const passed = [...passedParameters].flatMap(([id, node]: [string, Node]) => {
    const text = isSecret(node) ? undefined : knownText(node);
    return text === undefined ? [] : [[id, text] as const];
  });
  return { ...values, ...Object.fromEntries(passed) };
}

/** Expands the successive versions of one template, each at the cost of what changed. */
export class Expander {
  private readonly loops = new LoopExpander();
  private sam: SamExpander | undefined;

  async expand(root: Node, inputs: StackInputs, options: ExpandOptions): Promise<Expansion> {
    const files = new Snippets(options.surroundings);
    const values = valuesFor(inputs, options);
    function valueOf(name: string): string | undefined {
      const parameter = parametersOf(root).find(({ id, noEcho }) => id === name && !noEcho);
      const initial = options.passedParameters?.has(name) ? undefined : parameter?.default;
      return parameter && (own(values, name) ?? initial);
    }
    const included = options.namesFiles ? await withIncludes(root, files, valueOf) : root;
    const isSam = dialectOf(included).sam;
    const loops = isSam || options.withLoops ? this.loops.expand(included, inputs, options) : undefined;
    const looped = loops?.root ?? included;

    if (isSam) this.sam ??= new (await import('./sam/expander.ts')).SamExpander();
    const sam = isSam ? await this.sam?.expand(looped, { ...inputs, values }) : undefined;
    // Half an expansion would make every name that it lacks look wrong.
    const generated = sam?.findings.some(isError) ? undefined : sam;
    const plain = generated?.root ?? looped;
    const whole = options.namesFiles ? await withDefinitions(plain, looped, files) : plain;
    return {
      root: whole,
      written: isSam ? looped : whole,
      loops,
      generatedBy: generated?.generatedBy ?? NOTHING_GENERATED,
      findings: [...files.findings, ...(sam?.findings ?? [])],
      notChecked: [...files.notChecked, ...(sam?.notChecked ?? [])],
    };
  }
}
