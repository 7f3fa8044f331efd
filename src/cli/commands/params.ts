import { Command, Option } from 'commander';
import { EXPORT_FORMATS, exportValues, Renderer, type ExportFormat } from '../../engine/index.ts';
import { withInputs, type InputOptions } from '../inputs.ts';
import { loadProject } from '../load-project.ts';
import { report, reportOrStop, withMissingAsErrors } from '../report.ts';

interface Options extends InputOptions {
  readonly to: ExportFormat;
  readonly includeSecrets?: boolean;
}

async function params(path: string, options: Options): Promise<void> {
  const { recipe, findings } = await loadProject(path, options);
  const rendering = await new Renderer().render(recipe, { asCloudFormation: true });
  const { source, resolution } = rendering;
  const file = recipe.template.name;
  // A spec holds inputs only, so the outputs and names that rendering lacks do not hold it back.
  const isSpec = options.to === 'proton' && source.form !== undefined;
  const aboutValues = rendering.findings.filter((finding) => {
    if (isSpec && finding.message.includes('This is undefined')) return false;
    return !resolution?.findings.includes(finding) || finding.code === 'rule';
  });
  reportOrStop([...findings, ...withMissingAsErrors(aboutValues)], file);
  const exported = await exportValues(
    rendering,
    options.to,
    options.includeSecrets ?? false,
    path === '-' ? 'template.yaml' : file,
  );
  report(exported.findings, file);
  process.stdout.write(exported.text);
}

export const command = (): Command =>
  withInputs(new Command('params'))
    .description('print the values, checked, in the format of a deploy tool')
    .argument('<template>', 'a template, - for standard input, or a Proton bundle')
    .addOption(
      new Option('--to <format>', 'the format to print').choices(Object.keys(EXPORT_FORMATS)).makeOptionMandatory(),
    )
    .option('--include-secrets', 'print NoEcho values too')
    .action(params);
