import { Command } from 'commander';
import { diffTrees, editNode, operationsByName, printOperations, RecipeReader, type Node } from '../../engine/index.ts';
import { readTextFile } from '../files.ts';
import { InputError, report, UsageError } from '../report.ts';
import { print } from '../terminal.ts';

async function readTree(path: string): Promise<Node> {
  const file = await readTextFile(path);
  const { template, findings } = new RecipeReader().read(file, []);
  if (!template?.root) throw new InputError(findings, file.name);
  report(findings, file.name);
  return template.root;
}

async function diff(before: string, after: string, { byName }: { readonly byName?: boolean }): Promise<void> {
  if (before === '-' && after === '-') throw new UsageError('Only one file can come from standard input.');
  const original = await readTree(before);
  const edits = diffTrees(original, await readTree(after));
  print(printOperations(byName ? operationsByName(original, edits) : edits.map(editNode)));
}

export const command = (): Command =>
  new Command('diff')
    .description('print a patch that turns one document into the other')
    .argument('<before>', 'a YAML or JSON file')
    .argument('<after>', 'the changed file')
    .option('--by-name', 'find list items by name, as in [Name=app], and not by index')
    .action(diff);
