// A plan as files: a folder for each step, a README, and a script with a few lines for each step.
import { quote } from 'shlex';
import type { SourceFile } from '../../document/tree/tree.ts';
import { shortHash } from '../../expand/sam/hash.ts';
import { capabilitiesOf } from '../../parameters/capabilities.ts';
import { packagingOf } from '../../parameters/packaging.ts';
import { sizeFindings } from '../../pipeline/output.ts';
import { freeName } from '../../project/file-names.ts';
import { someOf } from '../../review/text.ts';
import type { Lookup, Step } from '../journey.ts';
import type { PlanStep } from '../model.ts';
import { rootOf } from '../state.ts';
import type { Shown } from '../view.ts';
import { blankFor, parametersOf } from './parameters.ts';
import { plain, readmeOf, type Summary } from './readme.ts';
import FUNCTIONS from './functions.sh?raw';

/** A name for each that is safe in a path and in a script, and its own even where case does not count. */
export function folderNames(names: readonly string[]): Map<string, string> {
  const folders = new Map<string, string>();
  for (const name of names) {
    const stem = name.replaceAll(/[^\w-]+/g, '-').replace(/^-+/, '');
    folders.set(name, freeName(stem.slice(0, 60) || 'unnamed', folders.values()));
  }
  return folders;
}

const command = (...words: readonly string[]): string => words.map((word) => quote(plain(word))).join(' ');

/** One step's files and lines of script. */
class StepWriter {
  readonly files: SourceFile[] = [];
  readonly lines: string[] = [];
  readonly warnings: string[];
  readonly templates = new Map<string, string>();
  private readonly step: Step;
  private readonly folder: string;

  constructor(step: Step, folder: string) {
    [this.step, this.folder, this.warnings] = [step, folder, [...step.warnings]];
    const first = this.stackAt(step.stacks[0] ?? '');
    const { stackName } = first.environment;
    for (const lookup of step.lookups ?? []) this.lookUp(lookup);
    this.enter(first);
    if (step.kind === 'delete') this.lines.push(command('delete_stack', stackName));
    else if (step.kind === 'refactor') this.refactor();
    else if (step.table) this.lines.push(command('wait_for_table', stackName, step.table.name));
    else this.changeSet(first);
  }

  private stackAt(id: string): Shown {
    return this.step.after.find(id) ?? this.step.before.get(id);
  }

  private enter({ environment: { region, account } }: Shown): void {
    const line = command('enter', region, account);
    if (this.lines.findLast((one) => one.startsWith('enter ')) !== line) this.lines.push(line);
  }

  private lookUp({ key, kind, stack, name, expected }: Lookup): void {
    const shown = this.stackAt(stack);
    this.enter(shown);
    this.lines.push(command(`look_up_${kind}`, key, shown.environment.stackName, name));
    if (expected) this.lines.push(command('expect', key, expected));
  }

  private json(name: string, value: unknown): string {
    const file = { name: `${this.folder}/${name}.json`, text: `${JSON.stringify(value, null, 2)}\n` };
    this.files.push(file);
    return file.name;
  }

  private template({ id, template, others }: Shown): string {
    const path = `${this.folder}/${template.name}`;
    this.files.push(...[template, ...others].map(({ name, text }) => ({ name: `${this.folder}/${name}`, text })));
    this.templates.set(id, path);
    return path;
  }

  private refactor(): void {
    const { stacks, moves = [], before } = this.step;
    const place = ({ stack, id }: { stack: string; id: string }) => ({
      StackName: this.stackAt(stack).environment.stackName,
      LogicalResourceId: id,
    });
    const definitions = stacks.map((id) => {
      const shown = this.stackAt(id);
      this.template(shown);
      return { StackName: shown.environment.stackName, TemplateBody: shown.template.text };
    });
    const mappings = moves.map(({ from, to }) => ({ Source: place(from), Destination: place(to) }));
    const files = [this.json('stack-definitions', definitions), this.json('resource-mappings', mappings)];
    const creation = stacks.every((id) => before.find(id)) ? '--no-enable-stack-creation' : '--enable-stack-creation';
    this.lines.push(command('refactor', ...files, creation));
  }

  private changeSet(shown: Shown): void {
    const { imported, before } = this.step;
    const { stackName, tags } = shown.environment;
    const deployed = before.find(shown.id);
    const { entries, asked } = parametersOf(shown, deployed);
    const { root, unexpanded } = shown.stack.resolution;
    const capabilities = capabilitiesOf(rootOf(shown), root, unexpanded.length > 0);
    const packaging = packagingOf(rootOf(shown));
    const code = shown.rendering.stacks
      .flatMap((stack) => packagingOf(stack.root)?.paths ?? [])
      .filter((path) => !/\.TemplateURL$|AWS::Include$/.test(path));
    if (code.length > 0)
      this.warnings.push(
        `Local code is not in this folder: ${someOf(code)}. Copy it beside the step's template first.`,
      );
    const hasOtherChildren = shown.others.some((file, at) => file.text !== deployed?.others[at]?.text);
    if (hasOtherChildren && !packaging)
      this.warnings.push(
        "Upload the nested templates in this step's folder to the addresses that the stack names first.",
      );
    const toImport = imported?.map(({ id, type, key, value }) => ({
      ResourceType: type,
      LogicalResourceId: id,
      ResourceIdentifier: { [key]: 'text' in value ? value.text : (value.expected ?? blankFor(value.key)) },
    }));
    const tagList = tags && !imported && Object.entries(tags).map(([Key, Value]) => ({ Key, Value }));
    this.lines.push(
      ...(this.step.deletesNothing ? ['deletes_nothing'] : []),
      ...asked.map((id) => command('ask_for', id)),
      command(
        packaging ? 'use_packaged' : sizeFindings(shown.template.text).length > 0 ? 'use_uploaded' : 'use_template',
        this.template(shown),
      ),
      command(
        'change_set',
        imported ? 'IMPORT' : deployed ? 'UPDATE' : 'CREATE',
        stackName,
        this.json('parameters', entries),
        toImport ? this.json('resources-to-import', toImport) : '',
        ...(tagList ? ['--tags', `file://${this.json('tags', tagList)}`] : []),
        ...(capabilities.length > 0 ? ['--capabilities', ...capabilities] : []),
      ),
    );
  }
}

const HEAD = `#!/bin/sh
# Takes the steps of README.md, one at a time. Each shows what AWS will do, and asks first.
# Run it again to go on where it stopped. The steps are at the end of this file.
`;

export function folderOf(journeys: ReadonlyMap<string, readonly Step[]>) {
  const planned = [...journeys].filter(([, steps]) => steps.length > 0);
  const folders = folderNames(planned.map(([environment]) => environment));
  const [files, steps, script] = [new Array<SourceFile>(), new Array<PlanStep>(), new Array<string>()];
  for (const [environment, all] of planned) {
    script.push(`(${command(environment)})`);
    for (const [at, step] of all.entries()) {
      const { kind, stacks, why } = step;
      const folder = `${folders.get(environment)}/${String(at + 1).padStart(2, '0')}-${kind}`;
      const { warnings, templates, lines, files: own } = new StepWriter(step, folder);
      files.push(...own);
      steps.push({ kind, environment, stacks, why, warnings, templates: Object.fromEntries(templates) });
      const body = [...warnings.map((warning) => command('warn', warning)), ...lines, 'finish'];
      script.push(
        `  if ${command('begin', folder, `Step ${at + 1} of ${all.length}. ${why}`)}; then`,
        ...body.map((line) => `    ${line}`),
        '  fi',
      );
    }
    script.push('  ;;');
  }
  const names = planned.map(([environment]) => environment);
  const [only] = names.length === 1 ? names : [];

  function filesWith(summary: Summary): SourceFile[] {
    const readme = { name: 'README.md', text: readmeOf(summary) };
    if (steps.length === 0) return [readme];
    const isWhole = summary.unsolved.length === 0;
    const lines = [
      HEAD,
      `plan=${shortHash(JSON.stringify([script, files]))}`,
      `environment=${command(only ?? '')}`,
      FUNCTIONS,
      ...(isWhole ? [] : [command('say', 'This plan is not complete. README.md lists what is unsolved.')]),
      'case ${1:-$environment} in',
      ...script,
      `(*) ${command('fail', `Name the environment: ${names.join(', ')}.`)} ;;`,
      'esac',
      command('say', isWhole ? 'All steps are done.' : 'These steps are done. What is unsolved is still to do.'),
    ];
    return [readme, { name: 'run.sh', text: `${lines.join('\n')}\n` }, ...files];
  }
  return { steps, filesWith };
}
