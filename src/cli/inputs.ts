// The INPUTS that most commands share.
import { InvalidArgumentError, type Command } from 'commander';
import { DEFAULT_ENVIRONMENT, STACK_SETTINGS } from '../engine/index.ts';
import { UsageError } from './report.ts';

export interface InputOptions {
  readonly patch?: readonly string[];
  readonly params?: string;
  readonly set?: readonly (readonly [name: string, value: string])[];
  readonly region?: string;
  readonly account?: string;
  readonly stackName?: string;
  readonly instance?: string;
  readonly pipeline?: boolean;
  readonly mapping?: string;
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
    .option('--patch <file>', 'a patch file; repeat to apply several in order', (path, all?: string[]) => [
      ...(all ?? []),
      path,
    ])
    .option('--params <file>', 'values, in any supported format', once)
    .option('--set <name=value>', 'one value, which wins over --params; may be repeated', (text, all?: unknown[]) => [
      ...(all ?? []),
      assignment(text),
    ])
    .option('--region <region>', `the stack's region (default: ${DEFAULT_ENVIRONMENT.region})`, checked('region'))
    .option('--account <id>', "the stack's account (default: unknown)", checked('account'))
    .option('--stack-name <name>', "the stack's name (default: unknown)", checked('stackName'))
    .option(
      '--instance <name>',
      'which to take from a file with several: a Proton instance, a samconfig environment, a stack',
    )
    .option('--pipeline', "Proton: the bundle's pipeline template")
    .option('--mapping <file>', 'Proton: a stack-parameters.jinja that feeds the Parameters');
}
