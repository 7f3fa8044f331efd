// The two sides of an update, as `impact` and `plan` are given them.
import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { exemptionOf, GATES, type Exemption, type Input, type Selection, type Update } from '../engine/index.ts';
import { once, repeated, valuesFile } from './inputs.ts';
import {
  chosenIn,
  loadSide,
  refuseTwoFromInput,
  refuseUnknown,
  type Loaded,
  type LoadOptions,
} from './load-project.ts';
import { UsageError } from './report.ts';
import { progress } from './terminal.ts';

export interface SideOptions extends LoadOptions {
  readonly base?: string;
  readonly deployed?: boolean;
  readonly beforeParams?: readonly string[];
  readonly beforePatch?: readonly string[];
}

type Paths = Readonly<Record<'before' | 'after', string>>;

export function pathsOf(first: string, second: string | undefined, options: SideOptions): Paths {
  if ([second, options.base, options.deployed].filter((given) => given !== undefined).length !== 1)
    throw new UsageError('Give the old and the new version, or one path and --base or --deployed.');
  return { before: first, after: second ?? first };
}

export function exemption(text: string, earlier: readonly Exemption[] = []): Exemption[] {
  const read = exemptionOf(text);
  if (!read) throw new InvalidArgumentError(`Give GLOB or GATE=GLOB. The gates are ${GATES.join(', ')}.`);
  return [...earlier, read];
}

/** The inputs are the new side's. The old side shares only those that say which stack it is and how it is read. */
function optionsBefore(options: SideOptions): LoadOptions {
  const { stack, env, region, account, stackName, expand, source, pipeline, mapping, beforeParams } = options;
  const own = { params: beforeParams, patch: options.beforePatch, instance: beforeParams && options.instance };
  return { stack, env, region, account, stackName, expand, source, pipeline, mapping, ...own };
}

/** What each side is narrowed to. Two projects are compared whole, and anything else as one stack. */
function narrowedOf(before: Input, after: Input): [Partial<Selection>, Partial<Selection>] {
  if (before.isProject && after.isProject) {
    refuseUnknown([before.project, after.project], after.selection);
    return [before.selection, after.selection];
  }
  // Beside a project, `--stack` and `--env` are about that, and a lone template stands for the stack that they choose.
  const chosen = (side: Input): Selection => {
    const isBeside = !side.isProject && (before.isProject || after.isProject || side === before);
    return chosenIn(side.project, isBeside ? { environment: side.environment } : side.selection);
  };
  return [chosen(before), chosen(after)];
}

/** The old side: a path of its own, or the new one at its base. */
async function loadBefore(paths: Paths, after: Loaded, options: SideOptions) {
  if (options.base === undefined) {
    const { session, input: before } = await loadSide(paths.before, optionsBefore(options));
    return { session, before, lacksOldFile: !before.hasProjectFile };
  }
  const { baseToUpdate } = await import('./base.ts');
  const base = await baseToUpdate(paths.after, options.base, optionsBefore(options), options, after.input);
  return {
    session: base.session ?? after.session,
    ...(await after.session.ask('sides').sinceBase(after.input, base)),
  };
}

async function loadDeployed(path: string, options: SideOptions): Promise<Loaded<Update>> {
  const { session, input } = await loadSide(path, options);
  refuseUnknown([input.project], input.selection);
  return { session, input: { ...input, baseline: { kind: 'deployed' }, lacksOldFile: true } };
}

async function loadSides(paths: Paths, options: SideOptions): Promise<Loaded<Update>> {
  const { params, patch, mapping, beforeParams, beforePatch, base } = options;
  const sides = base === undefined ? [paths.before, paths.after] : paths.after;
  refuseTwoFromInput(sides, params, patch, mapping, beforeParams, beforePatch);
  const loaded = await loadSide(paths.after, options);
  const { session, input: after } = loaded;
  const { session: oldSession, before, ...known } = await loadBefore(paths, loaded, options);
  progress(0, 2, 'Reading both sides');
  const isProject = before.isProject && after.isProject;
  const isNew = before.project.stacks.length === 0;
  const [old, selection] = narrowedOf(isNew ? after : before, after);
  const as = isProject || isNew ? undefined : selection.stack;
  const baseline = await oldSession.ask('sides').baselineOf({ ...before, selection: old }, as);
  progress(1, 2, 'Comparing');
  const input = { ...after, ...known, selection, baseline, problems: [...before.problems, ...after.problems] };
  return { session, input };
}

export async function loadUpdate(paths: Paths, options: SideOptions): Promise<Loaded<Update>> {
  const { deployed, base } = options;
  const { session, input } = await (deployed ? loadDeployed(paths.after, options) : loadSides(paths, options));
  const isOneFile = !deployed && base === undefined && resolve(paths.before) === resolve(paths.after);
  const update = await session.ask('sides').completed(input, isOneFile);
  if (typeof update === 'string') throw new UsageError(update);
  return { session, input: update };
}

export const withSides = (command: Command): Command =>
  command
    .argument('<before>', 'the deployed template, the output of get-template, or the deployed project')
    .argument('[after]', 'the new template or project, to which the inputs apply')
    .option('--base <ref>', 'give one path, and compare it with itself where this branch left that one', once)
    .addOption(
      new Option('--deployed', 'give one path, and compare it with what the facts say is deployed').conflicts([
        'beforeParams',
        'beforePatch',
      ]),
    )
    .option(
      '--before-params <file>',
      'the deployed values, such as the output of describe-stacks (default: the same values)',
      valuesFile,
    )
    .option('--before-patch <file>', 'a patch file of the deployed side; may be repeated', repeated);
