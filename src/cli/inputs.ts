// The INPUTS that most commands share.
import { InvalidArgumentError, type Command } from 'commander';
import type { Finding } from '../engine/document/problem.ts';
import { readParameterFile } from '../engine/parameters/files/read.ts';
import { DEFAULT_ENVIRONMENT, newProject, type Project } from '../engine/project.ts';
import { STACK_SETTINGS } from '../engine/stack-settings.ts';
import { readTextFile } from './files.ts';
import { UsageError } from './report.ts';
import { applySourceValues, readTemplateArgument, type SourceOptions } from './source-inputs.ts';

export interface InputOptions extends SourceOptions {
  readonly patch?: readonly string[];
  readonly params?: string;
  readonly set?: readonly (readonly [name: string, value: string])[];
  readonly region?: string;
  readonly account?: string;
  readonly stackName?: string;
}

function assignment(text: string): [string, string] {
  const at = text.indexOf('=');
  // Commander's own error would quote the argument, which may be a secret.
  if (at < 1) throw new UsageError('--set takes NAME=VALUE.');
  return [text.slice(0, at), text.slice(at + 1)];
}

function once(path: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError('Give one parameter file; --set changes single values.');
  return path;
}

const checked = (setting: keyof typeof STACK_SETTINGS) => (text: string) => {
  const { pattern, rule } = STACK_SETTINGS[setting];
  if (!pattern.test(text)) throw new InvalidArgumentError(rule);
  return text;
};

export function withInputs(command: Command): Command {
  return command
    .option('--patch <file>', 'a patch file; repeat to apply several in order', (path, all: string[] = []) => [...all, path])
    .option('--params <file>', 'values, in any supported format', once)
    .option('--set <name=value>', 'one value, which wins over --params; may be repeated', (text, all: unknown[] = []) => [
      ...all,
      assignment(text),
    ])
    .option('--region <region>', `the stack's region (default: ${DEFAULT_ENVIRONMENT.region})`, checked('region'))
    .option('--account <id>', "the stack's account (default: unknown)", checked('account'))
    .option('--stack-name <name>', "the stack's name (default: unknown)", checked('stackName'))
    .option('--instance <name>', 'Proton: the service instance to take from the spec')
    .option('--pipeline', "Proton: the bundle's pipeline template")
    .option('--mapping <file>', 'Proton: a stack-parameters.jinja that feeds the Parameters');
}

export interface LoadedProject {
  readonly project: Project;
  /** About the parameter file. The caller reports them with the rest. */
  readonly findings: readonly Finding[];
}

/** Reads TEMPLATE and INPUTS. */
export async function loadProject(path: string, options: InputOptions): Promise<LoadedProject> {
  if ([path, options.params, options.mapping, ...(options.patch ?? [])].filter((name) => name === '-').length > 1)
    throw new UsageError('Only one file can come from standard input.');
  const { template, extras } = await readTemplateArgument(path, options);
  const patches = await Promise.all((options.patch ?? []).map(readTextFile));
  const given = options.params === undefined ? undefined : await readTextFile(options.params);
  const taken = await applySourceValues(newProject(template, { extras, patches }), given, options.set ?? [], options);
  const file = taken.parameterFile && readParameterFile(taken.parameterFile);
  const base = taken.project.environment;
  const environment = {
    ...base,
    values: { ...base.values, ...file?.values, ...Object.fromEntries(taken.assignments) },
    region: options.region ?? file?.region ?? base.region,
    account: options.account ?? file?.account ?? base.account,
    stackName: options.stackName ?? file?.stackName ?? base.stackName,
  };
  return { project: { ...taken.project, environment }, findings: [...taken.findings, ...(file?.findings ?? [])] };
}
