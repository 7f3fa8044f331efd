import { Command, InvalidArgumentError } from 'commander';
import { GATES, type Exemption, type Gate } from '../../engine/index.ts';
import { withInputs } from '../inputs.ts';
import { reportAnswer, withReport, type ReportOptions } from '../report-formats.ts';
import { exemption, loadUpdate, pathsOf, withSides, type SideOptions } from '../update-sides.ts';

interface Options extends SideOptions, ReportOptions {
  readonly failOn?: readonly Gate[];
  readonly allow?: readonly Exemption[];
}

function gate(text: string, earlier: readonly Gate[] = []): Gate[] {
  const known = GATES.find((name) => name === text);
  if (!known) throw new InvalidArgumentError(`Allowed choices are ${GATES.join(', ')}.`);
  return [...earlier, known];
}

async function impact(first: string, second: string | undefined, options: Options): Promise<void> {
  const paths = pathsOf(first, second, options);
  await reportAnswer('impact', paths.after, options, async () => {
    const { session, input } = await loadUpdate(paths, options);
    return session.ask('forecasting').forecast(input, options);
  });
}

export const command = (): Command =>
  withSides(withReport(withInputs(new Command('impact'))))
    .description('forecast what an update would replace, interrupt or delete')
    .option(
      '--fail-on <gate>',
      `exit 1 if the update does not pass this gate; may be repeated: ${GATES.join(', ')}`,
      gate,
    )
    .option(
      '--allow <[gate=]glob>',
      'exempt resources, by id or type, from one gate, or else from the verdicts except refused; may be repeated',
      exemption,
    )
    .action(impact);
