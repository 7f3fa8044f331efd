import { Command } from 'commander';
import { TEMPLATE_HELP, withInputs } from '../inputs.ts';
import { loadSide, refuseUnknown, type LoadOptions } from '../load-project.ts';
import { reportAnswer, withReport, type ReportOptions } from '../report-formats.ts';

const review = (path: string, options: LoadOptions & ReportOptions): Promise<void> =>
  reportAnswer('review', path, options, async () => {
    const { session, input } = await loadSide(path, options);
    refuseUnknown([input.project], input.selection);
    return session.ask('reviewing').review(input);
  });

export const command = (): Command =>
  withReport(withInputs(new Command('review')))
    .description('show what a template or a project creates, what that can do, and what deserves a second look')
    .argument('<template>', TEMPLATE_HELP)
    .option('--all', 'list each grant and resource, and each concern by itself')
    .action(review);
