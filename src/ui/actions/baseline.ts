// Choosing what the forecast compares with.
import { DEFAULT_ENVIRONMENT, newRecipe, projectOf, recipeOf, withFile } from '../../engine/helpers.ts';
import type { Project } from '../../engine/index.ts';
import { files, opening } from '../../worker/workers.ts';
import {
  environmentOf,
  type ChosenBaseline,
  type Pinned,
  type PinnedState,
  type Workspace,
} from '../../workspace/model.ts';
import { joined, withSightings, type Secrecy } from '../../workspace/secrecy.ts';
import { updateWorkspace } from '../../workspace/store.ts';
import { withUpgrade } from '../../workspace/upgrade.ts';
import { openDialog } from '../common/open-dialog.ts';
import { problemLines } from '../state/notices.ts';
import { openedStack, openedWorkspace } from '../state/view.ts';
import { setFileText } from './edit.ts';
import { readChosen, readOne, type Chosen } from './read-files.ts';
import { showUpgrade } from './show-upgrade.ts';
import { undoable } from './undo.ts';

/** Follows "Compared with". */
export function baselineLabel({ baseline, upgrade, selection }: Workspace): string {
  if (baseline.kind === 'environment') return `the values of ${baseline.name}`;
  if (baseline.kind === 'deployed') return 'what the facts say is deployed';
  if (baseline.kind !== 'pinned')
    return baseline.kind === 'upgrade' && upgrade ? upgrade.label : 'the template without patches';
  const { label, environment = selection.environment } = baseline;
  return environment === selection.environment ? label : (upgrade?.label ?? `${label} in ${environment}`);
}

/** Outside an upgrade, what was decided held for the baseline that goes. */
export const chooseBaseline = (baseline: ChosenBaseline): void =>
  undoable(`The forecast now compares with ${baselineLabel({ ...openedWorkspace(), baseline })}.`, () =>
    updateWorkspace(({ upgrade, decisions }) => ({ baseline, decisions: upgrade && decisions })),
  );

/** `known` is what was learnt earlier about the same values. */
async function pinned(
  reason: Pinned['reason'],
  label: string,
  state: PinnedState,
  known: Secrecy = {},
): Promise<Pinned> {
  const project = state.kind === 'project' ? state.project : projectOf(state.recipe, state.stack);
  const secrecy = joined(known, withSightings({}, project, await files.sightingsOf(project)));
  return { kind: 'pinned', reason, label, state, secrecy };
}

/** Both sides of a forecast take the present facts, and those that are forgotten must not live on in a copy. */
const withoutFacts = (project: Project): Project => ({ ...project, facts: undefined });

function pinnedNow(label: string): Promise<Pinned> {
  const { project, secrecy } = openedWorkspace();
  return pinned('pinned', label, { kind: 'project', project: withoutFacts(project), hasValues: true }, secrecy);
}

export async function pinCurrent(): Promise<void> {
  const time = new Date().toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });
  chooseBaseline(await pinnedNow(`the state pinned on ${time}`));
}

/** For a template that was generated anew: the patches and values stay, and an upgrade begins or goes on. */
export async function replaceTemplate(name: string, chosen: readonly Chosen[]): Promise<void> {
  const { text } = await readOne(chosen);
  const { id, project } = openedWorkspace();
  const old = project.files.find((file) => file.name === name);
  const wasTemplate = !old?.text.trim() || (await files.isTemplate(old));
  if (wasTemplate && !(await files.isTemplate({ name, text })))
    throw new Error('That file is not a CloudFormation template.');
  if (!old?.text.trim()) return setFileText(name, text);
  if (old.text === text) throw new Error(`That file is the same as ${name}.`);
  const { label, secrecy } = await pinnedNow(`the version before ${name} was replaced`);
  if (openedWorkspace().id !== id) return;
  undoable(`Replaced ${name}.`, () =>
    updateWorkspace((now) =>
      withUpgrade(
        { ...now, project: withFile(now.project, { name, text }) },
        { label, project: withoutFacts(now.project), secrecy },
      ),
    ),
  );
  showUpgrade();
}

/** Takes the output of `get-template`, of `describe-stacks`, or both. What is not given stays as it was. */
export async function openDeployed(chosen: readonly Chosen[], stackName?: string): Promise<void> {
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
  const { baseline, upgrade } = workspace;
  const state = baseline.kind === 'pinned' && baseline.reason === 'deployed' ? baseline.state : undefined;
  const active = environmentOf(workspace);
  const isHere = baseline.kind === 'pinned' && (baseline.environment ?? active.name) === active.name;
  const earlier = isHere && state?.kind === 'stack' && state.stack === stack.id ? state : undefined;
  // During an upgrade, it is the version before that is deployed.
  const older = upgrade?.project.stacks.some(({ id }) => id === stack.id) ? upgrade.project : workspace.project;
  const presumed = earlier?.recipe ?? recipeOf(older, workspace.selection);
  const recipe = newRecipe(template ?? presumed.template, {
    extras: template ? extras : presumed.extras,
    environment: earlier?.recipe.environment ?? active,
  });
  const into = { ...DEFAULT_ENVIRONMENT, region: active.region, account: active.account, stackName: active.stackName };
  const imported = values && (await files.withDeployedValues({ ...recipe, environment: into }, values, stackName));
  if (imported?.problems.length) throw new Error(problemLines(imported.problems).join(' '));
  if (imported?.choices) {
    const onChoose = (name: string): Promise<void> => openDeployed(chosen, name);
    return openDialog(import('../impact/DeployedStackDialog.tsx'), {
      names: imported.choices,
      onChoose,
    });
  }
  const environment = imported?.environment ?? recipe.environment;
  const hasValues = Boolean(imported) || (earlier?.hasValues ?? false);
  const deployed = { kind: 'stack', stack: stack.id, recipe: { ...recipe, environment }, hasValues } as const;
  const label = imported?.among ? `what is deployed as ${imported.among}` : 'what is deployed';
  chooseBaseline({ ...(await pinned('deployed', label, deployed)), environment: active.name });
}
