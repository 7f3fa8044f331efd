import { isError, plural } from '../../engine/document/problem.ts';
import type { SourceFile } from '../../engine/document/tree.ts';
import { freeName } from '../../engine/project/file-names.ts';
import { DEFAULT_ENVIRONMENT } from '../../engine/project/recipe.ts';
import { baseName } from '../../engine/sources/kind.ts';
import { files } from '../../worker/workers.ts';
import { environmentOf, recipeOf } from '../../workspace/model.ts';
import { notify, problemLines } from '../state/notices.ts';
import { openedWorkspace } from '../state/view.ts';
import { withUndo } from './edit.ts';
import { stemOf } from './hand-out.ts';

const listed = (lead: string, names: readonly string[], most = 50): string[] =>
  names.length > 0
    ? [`${lead}: ${names.slice(0, most).join(', ')}${names.length > most ? ` and ${names.length - most} more` : ''}.`]
    : [];

/** One file goes into the active environment. Of several, each gets an environment named after it. */
export async function importValues(opened: readonly SourceFile[]): Promise<void> {
  const workspace = openedWorkspace();
  const isUntouched = workspace.environments.length === 1 && workspace.environments[0] === DEFAULT_ENVIRONMENT;
  const environments = new Map(workspace.environments.map((environment) => [environment.name, environment]));
  const [taken, details]: [string[], string[]] = [[], []];
  for (const file of opened) {
    const own = stemOf(file.name);
    const into =
      opened.length === 1
        ? environmentOf(workspace)
        : (workspace.environments.find(({ name }) => name === own) ?? {
            ...DEFAULT_ENVIRONMENT,
            name: freeName(own, taken),
          });
    const { sets, problems } = await files.importFile(recipeOf(workspace), file, into);
    if (problems.some(isError))
      return notify({
        topic: 'failure',
        type: 'error',
        message: 'No values were imported.',
        details: problemLines(problems),
      });
    details.push(...problemLines(problems));
    for (const { environment, name, unknown, missing } of sets) {
      const named = isUntouched && opened.length === 1 && name ? { ...environment, name } : environment;
      environments.set(named.name, named);
      taken.push(named.name);
      const where = opened.length + sets.length > 2 ? ` in ${named.name}` : '';
      details.push(
        ...listed(`Left out${where}, being no parameter`, unknown),
        ...listed(`Still without a value${where}`, missing, 4),
      );
    }
  }
  if (openedWorkspace().id !== workspace.id) return;
  if (isUntouched && !taken.includes(DEFAULT_ENVIRONMENT.name)) environments.delete(DEFAULT_ENVIRONMENT.name);
  const activeEnvironment = taken.includes(workspace.activeEnvironment)
    ? workspace.activeEnvironment
    : (taken[0] ?? workspace.activeEnvironment);
  const target = taken.length === 1 ? `the environment ${activeEnvironment}` : plural(taken.length, 'environment');
  withUndo(
    { environments: [...environments.values()], activeEnvironment },
    `Imported ${opened.map(({ name }) => baseName(name)).join(', ')} into ${target}.`,
    details,
  );
}
