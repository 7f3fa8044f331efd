import { isError } from '../../engine/document/problem.ts';
import { DEFAULT_ENVIRONMENT, newRecipe, type Recipe } from '../../engine/project/recipe.ts';
import { files } from '../../worker/workers.ts';
import { environmentOf, recipeOf, secrecyOf } from '../../workspace/model.ts';
import { problemLines } from '../state/notices.ts';
import { openedWorkspace } from '../state/view.ts';
import { withUndo } from './edit.ts';
import { readChosen, type Chosen } from './open.ts';

async function pin(project: Recipe, label: string): Promise<void> {
  withUndo(
    { baseline: { kind: 'pinned', label, project, secrecy: secrecyOf(await files.fieldsOf(project)) } },
    `The forecast now compares with ${label}.`,
  );
}

export const pinCurrent = (): Promise<void> =>
  pin(
    recipeOf(openedWorkspace()),
    `the state pinned on ${new Date().toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })}`,
  );

/** Takes the output of `get-template`, of `describe-stacks`, or both. What is not given stays as it was. */
export async function openDeployed(chosen: readonly Chosen[]): Promise<void> {
  const read = await readChosen(chosen);
  const { template, extras, parameterFiles, problems } = await files.sort(read.files);
  const [values] = parameterFiles;
  if (!template && !values)
    throw new Error(
      problemLines([...read.problems, ...problems]).join(' ') || 'There is no template and no values in it.',
    );
  const workspace = openedWorkspace();
  const { baseline } = workspace;
  const earlier = baseline.kind === 'pinned' && baseline.label === 'what is deployed' ? baseline.project : undefined;
  const active = environmentOf(workspace);
  const project = newRecipe(template ?? earlier?.template ?? workspace.template, {
    extras: template ? extras : (earlier?.extras ?? workspace.extras),
    environment: earlier?.environment ?? active,
  });
  const into = { ...DEFAULT_ENVIRONMENT, region: active.region, account: active.account, stackName: active.stackName };
  const imported = values && (await files.importFile(project, values, into, true));
  if (imported?.problems.some(isError)) throw new Error(problemLines(imported.problems).join(' '));
  const environment =
    (imported?.sets.find(({ name }) => name === active.stackName) ?? imported?.sets[0])?.environment ??
    project.environment;
  await pin({ ...project, environment }, 'what is deployed');
}
