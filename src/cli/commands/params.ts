import { Command, Option } from 'commander';
import { exportValues } from '../../engine/export-values.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../engine/parameters/files/model.ts';
import { Renderer } from '../../engine/render.ts';
import { withInputs, type InputOptions } from '../inputs.ts';
import { loadProject } from '../load-project.ts';
import { report, reportOrStop, withMissingAsErrors } from '../report.ts';

interface Options extends InputOptions {
  readonly to: ExportFormat;
  readonly includeSecrets?: boolean;
}

async function params(path: string, options: Options): Promise<void> {
  const { project, findings } = await loadProject(path, options);
  const rendering = await new Renderer().render(project, { asCloudFormation: true });
  const { source, resolution } = rendering;
  const file = project.template.name;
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
