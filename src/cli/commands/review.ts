import { Command } from 'commander';
import {
  fieldsBehind,
  grantText,
  isError,
  RETENTION_TEXTS,
  reviewFacts,
  reviewHeadline,
  reviewJson,
  reviewReport,
  reviewStack,
  type Explained,
  type Review,
  type ReviewedResource,
} from '../../engine/index.ts';
import { TEMPLATE_HELP, withInputs } from '../inputs.ts';
import { renderChosen, type LoadOptions } from '../load-project.ts';
import { formatOf, printReport, reportingFailure, withReport, type ReportOptions } from '../report-formats.ts';
import { InputError, printJson, reportOrStop } from '../report.ts';
import { coloured, oneLine, print } from '../terminal.ts';

function origin(item: Explained): string {
  const line = ({ place }: Pick<Explained, 'place'>): string[] => (place ? [`${place.file}:${place.range.line}`] : []);
  const patches = item.chain.filter(({ kind }) => kind === 'patch').flatMap(line);
  const causes = [...fieldsBehind(item).map((field) => `field ${field}`), ...patches.map((at) => `patch ${at}`)];
  return [...line(item), ...causes].join(', ');
}

function resourceLine(resource: ReviewedResource): string {
  const { id, type, state, condition, data, generatedBy } = resource;
  const cause = fieldsBehind(resource).join(', ') || condition;
  const notes = [
    data && `data ${RETENTION_TEXTS[data]}`,
    state !== 'created' && `${state === 'left-out' ? 'switched off' : 'undecided'}${cause ? ` by ${cause}` : ''}`,
    generatedBy && generatedBy !== id && `made by ${generatedBy}`,
  ].filter(Boolean);
  return `${type}  ${id}${notes.length > 0 ? `  (${notes.join('; ')})` : ''}`;
}

/** An item is its first line and, below it, its details. */
function section(title: string, items: readonly (readonly string[])[]): string[] {
  const lines = items.flatMap((item) =>
    item.filter(Boolean).map((text, at) => (at === 0 ? '  ' : '    ') + oneLine(text)),
  );
  return lines.length > 0 ? ['', title, ...lines] : [];
}

function reviewText(review: Review): string {
  const { concerns, notChecked, grants, resources } = review;
  const tone = concerns.length + notChecked.length > 0 ? 'warning' : 'passed';
  const lines = [
    coloured('stdout', tone, reviewHeadline(review)),
    ...reviewFacts(review).map(([term, text]) => oneLine(`${term}: ${text}`)),
    ...section(
      'Concerns',
      concerns.map((concern) => [`${concern.code}  ${concern.resource}  (${origin(concern)})`, concern.message]),
    ),
    ...section(
      'Not checked',
      notChecked.map(({ id, reason }) => [`${id}: ${reason}`]),
    ),
    ...section(
      'Access',
      grants.map((grant) => [
        `${grant.resource}  ${grant.policy ?? grant.kind}  (${origin(grant)})`,
        grantText(grant, 12),
      ]),
    ),
    ...section(
      'Resources',
      resources
        .map(resourceLine)
        .sort()
        .map((line) => [line]),
    ),
  ];
  return `${lines.join('\n')}\n`;
}

async function review(path: string, options: LoadOptions & ReportOptions): Promise<void> {
  const format = formatOf(options);
  const { stack, rendering, errors } = await reportingFailure('review', format, path, async () => {
    const chosen = await renderChosen(path, options);
    const findings = [...chosen.findings, ...chosen.rendering.findings];
    const { stack: root, failed } = chosen.rendering;
    if (!root || failed) throw new InputError(findings, chosen.rendering);
    return { stack: root, rendering: chosen.rendering, errors: findings.filter(isError) };
  });
  const result = await reviewStack(stack);
  if (format === 'text') print(reviewText(result));
  else if (format === 'json') printJson(reviewJson(result));
  else await printReport(format, reviewReport(result), rendering.recipe.template.name);
  reportOrStop(errors, rendering);
}

export const command = (): Command =>
  withReport(withInputs(new Command('review')))
    .description('show what a template creates, what that can do, and what deserves a second look')
    .argument('<template>', TEMPLATE_HELP)
    .action(review);
