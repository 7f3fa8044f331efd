// Runs the checks on one stack of a project: on its present values, on its other choices, and against the other stacks.
import { takingTurns } from '../base/turns.ts';
import { checkRendering } from '../checks/check.ts';
import type { CheckedChoices } from '../checks/choices/check-choices.ts';
import type { Checked } from '../checks/model.ts';
import { judged } from '../checks/on-its-own.ts';
import { RecentResults } from '../checks/recent.ts';
import { ValidatorMemory } from '../checks/validator-memory.ts';
import type { Finding } from '../findings/problem.ts';
import { isDeployment } from '../model/deployment.ts';
import type { Project } from '../model/project.ts';
import type { ProjectRenderer, RenderedStack } from '../pipeline/project-renderer.ts';
import type { Rendering } from '../pipeline/rendering.ts';
import type { Stack } from '../pipeline/stack.ts';
import { lockOf } from '../project/locks.ts';
import { stackIn } from '../project/select.ts';
import type { Host, Session } from './session.ts';

export interface InProject {
  readonly renderer: ProjectRenderer;
  readonly project: Project;
  readonly stack: string;
}

/** `checks` are those of the present values. A field that the project locks is no choice. */
export async function otherChoices(
  { renderer, project, stack }: InProject,
  rendering: Rendering,
  checks: Checked,
  validator: ValidatorMemory,
): Promise<CheckedChoices> {
  const { checkChoices } = await import('../checks/choices/check-choices.ts');
  const selection = { stack, environment: rendering.recipe.environment.name };
  return checkChoices(rendering, {
    validator,
    render: (recipe, withSwitchedOff) => renderer.renderOther(selection, recipe, withSwitchedOff),
    isLocked: (field) => lockOf(stackIn(project, stack), field) !== undefined,
    present: {
      findings: [...rendering.findings, ...checks.findings],
      notChecked: [...rendering.notChecked, ...checks.notChecked],
    },
  });
}

/** A stack in which nothing has changed is the same object, and is not checked again while its neighbours are too. */
const thoroughChecks = () => new WeakMap<object, { result: CheckedChoices; neighbours: RenderedStack['neighbours'] }>();
const recentResults = () => new RecentResults();
const validatorMemory = ({ runValidator }: Host) => new ValidatorMemory(runValidator);

/** The thorough checks of a template on its own cover every choice of its form. */
export async function checkedAlone(
  session: Session,
  where: InProject,
  { rendering, neighbours }: RenderedStack,
  thorough: boolean,
): Promise<CheckedChoices> {
  const thoroughly = session.kept(thoroughChecks);
  const key = rendering.stack ?? rendering;
  const known = thoroughly.get(key);
  const isCurrent =
    known?.neighbours.size === neighbours.size &&
    [...neighbours].every(([id, stack]) => known.neighbours.get(id) === stack);
  if (isCurrent) return known.result;
  const validator = session.kept(validatorMemory);
  const found = await checkRendering(rendering, {
    thorough,
    runPolicies: session.host.runPolicies,
    recent: session.kept(recentResults),
    validator,
    neighbours,
  });
  const present = { ...found, findings: judged(found.findings, rendering) };
  const hasChoices = thorough && !isDeployment(rendering.recipe.environment);
  const others = hasChoices ? await otherChoices(where, rendering, present, validator) : undefined;
  const result = {
    findings: [...present.findings, ...(others?.findings ?? [])],
    notChecked: [...present.notChecked, ...(others?.notChecked ?? [])],
    stacks: others?.stacks ?? [],
  };
  const mayDoBetter = result.notChecked.some(({ code }) => code === 'crashed' || code === 'policy');
  if (thorough && !mayDoBetter) thoroughly.set(key, { result, neighbours });
  return result;
}

/** One pass answers for every stack of an environment. */
const claimsByStack = () => new WeakMap<Stack, { project: Project; findings: readonly Finding[] }>();
const claimsInTurn = () => takingTurns();

/** What it claims that another stack of its project claims too. */
export async function sharedClaims(
  session: Session,
  { renderer, project }: InProject,
  { environment, rendering: { stack, recipe, failed } }: RenderedStack,
): Promise<readonly Finding[]> {
  if (!stack || failed || project.stacks.length < 2 || !isDeployment(recipe.environment)) return [];
  const known = session.kept(claimsByStack);
  return session.kept(claimsInTurn)(async () => {
    if (known.get(stack)?.project !== project) {
      const { claimsBetween } = await import('../checks/claims/between-stacks.ts');
      for (const [root, findings] of await claimsBetween(await renderer.render(project, { environment })))
        known.set(root, { project, findings });
    }
    return known.get(stack)?.findings ?? [];
  });
}
