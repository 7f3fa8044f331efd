// Choosing what the forecast compares with.
import { withFile } from '../../engine/project/edit.ts';
import { DEFAULT_ENVIRONMENT, newRecipe } from '../../engine/project/recipe.ts';
import { projectOf } from '../../engine/project/select.ts';
import { files, opening } from '../../worker/workers.ts';
import { environmentOf, type ChosenBaseline, type Pinned, type PinnedState } from '../../workspace/model.ts';
import { joined, withSightings, type Secrecy } from '../../workspace/secrecy.ts';
import { updateWorkspace } from '../../workspace/store.ts';
import { problemLines } from '../state/notices.ts';
import { openedStack, openedWorkspace } from '../state/view.ts';
import { setFileText } from './edit.ts';
import { readChosen, readOne, type Chosen } from './read-files.ts';
import { showUpgrade } from './show-upgrade.ts';
import { undoable } from './undo.ts';

/** Follows "Compared with". */
export function baselineLabel(baseline: ChosenBaseline): string {
  if (baseline.kind === 'pinned') return baseline.label;
  return baseline.kind === 'environment' ? `the values of ${baseline.name}` : 'the template without patches';
}

export const chooseBaseline = (baseline: ChosenBaseline): void =>
  undoable(`The forecast now compares with ${baselineLabel(baseline)}.`, () => updateWorkspace(() => ({ baseline })));

/** `known` is what was learnt earlier about the same values. */
export async function pinned(
  reason: Pinned['reason'],
  label: string,
  state: PinnedState,
  known: Secrecy = {},
): Promise<Pinned> {
  const project = state.kind === 'project' ? state.project : projectOf(state.recipe, state.stack);
  const secrecy = joined(known, withSightings({}, project, await files.sightingsOf(project)));
  return { kind: 'pinned', reason, label, state, secrecy };
}

function pinnedNow(reason: Pinned['reason'], label: string): Promise<Pinned> {
  const { project, secrecy } = openedWorkspace();
  return pinned(reason, label, { kind: 'project', project, hasValues: true }, secrecy);
}

export async function pinCurrent(): Promise<void> {
  const time = new Date().toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });
  chooseBaseline(await pinnedNow('pinned', `the state pinned on ${time}`));
}

/** For a template that was generated anew: the patches and values stay, and the old version becomes the baseline. */
export async function replaceTemplate(name: string, chosen: readonly Chosen[]): Promise<void> {
  const { text } = await readOne(chosen);
  const { id, project } = openedWorkspace();
  const old = project.files.find((file) => file.name === name);
  const wasTemplate = !old?.text.trim() || (await files.isTemplate(old));
  if (wasTemplate && !(await files.isTemplate({ name, text })))
    throw new Error('That file is not a CloudFormation template.');
  if (!old?.text.trim()) return setFileText(name, text);
  if (old.text === text) throw new Error(`That file is the same as ${name}.`);
  const baseline = await pinnedNow('upgrade', `the version before ${name} was replaced`);
  if (openedWorkspace().id !== id) return;
  undoable(`Replaced ${name}.`, () =>
    updateWorkspace((now) => ({ project: withFile(now.project, { name, text }), baseline })),
  );
  showUpgrade();
}

/** Takes the output of `get-template`, of `describe-stacks`, or both. What is not given stays as it was. */
export async function openDeployed(chosen: readonly Chosen[]): Promise<void> {
  const read = await readChosen(chosen);
  const { template, extras, parameterFiles, problems, isRecognised } = await opening.sort(read.files);
  const [values] = parameterFiles;
  if (!template && !values)
    throw new Error(
      problemLines([...read.problems, ...problems]).join(' ') || 'There is no template and no values in it.',
    );
  if (template && !isRecognised) throw new Error(`${template.name} is neither a template nor parameter values.`);
  const broken = template && (await files.firstBrokenLine(template));
  if (broken) throw new Error(`${template.name} cannot be read from line ${broken} on. It may be cut short.`);
  const [workspace, stack] = [openedWorkspace(), openedStack()];
  const { baseline } = workspace;
  const state = baseline.kind === 'pinned' && baseline.reason === 'deployed' ? baseline.state : undefined;
  const earlier = state?.kind === 'stack' && state.stack === stack.id ? state : undefined;
  const active = environmentOf(workspace);
  const recipe = newRecipe(template ?? earlier?.recipe.template ?? stack.template, {
    extras: template ? extras : (earlier?.recipe.extras ?? stack.extras),
    environment: earlier?.recipe.environment ?? active,
  });
  const into = { ...DEFAULT_ENVIRONMENT, region: active.region, account: active.account, stackName: active.stackName };
  const imported = values && (await files.withDeployedValues({ ...recipe, environment: into }, values));
  if (imported?.problems.length) throw new Error(problemLines(imported.problems).join(' '));
  const environment = imported?.environment ?? recipe.environment;
  const hasValues = Boolean(imported) || (earlier?.hasValues ?? false);
  chooseBaseline(
    await pinned('deployed', 'what is deployed', {
      kind: 'stack',
      stack: stack.id,
      recipe: { ...recipe, environment },
      hasValues,
    }),
  );
}
