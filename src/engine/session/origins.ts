// "Already in the template" is a claim, so it is held against the template without the user's patches and values.
import { remembered } from '../base/remembered.ts';
import { causeOf } from '../checks/choices/faults.ts';
import type { Finding } from '../findings/problem.ts';
import type { Project } from '../model/project.ts';
import { ProjectRenderer, type RenderedStack } from '../pipeline/project-renderer.ts';
import type { Session } from './session.ts';
import { checkedAlone } from './stack-checks.ts';

const newRenderer = () => new ProjectRenderer();

const asWritten = remembered((project: Project): Project => ({
  ...project,
  stacks: project.stacks.map((stack) => ({
    ...stack,
    patches: [],
    environments: stack.environments.map((environment) => ({ ...environment, values: {} })),
  })),
}));

/** Properties that are missing from one map are all marked at its key. */
const identityOf = (finding: Finding, { rendering }: RenderedStack): string =>
  `${causeOf(finding, rendering)} ${finding.subject?.path.findLast((step) => typeof step === 'string')}`;

/** Whether a patch or a value can have had a part in it, here or in a stack that it imports from. */
function mayBeCaused({ origin, choice }: Finding, { rendering, neighbours }: RenderedStack): boolean {
  const isPatched = rendering.recipe.patches.length > 0 && rendering.stacks.some(({ changes }) => changes.length > 0);
  const hasValues = Object.keys(rendering.recipe.environment.values).length > 0;
  return origin === 'template' && (isPatched || neighbours.size > 0 || (hasValues && !choice));
}

/** A rule may point at an untouched place when the cause is a sibling, another resource or something that is gone. */
export async function withProvenOrigins(
  session: Session,
  project: Project,
  rendered: RenderedStack,
  findings: readonly Finding[],
  isQuick = false,
): Promise<readonly Finding[]> {
  const unproven = new Set(findings.filter((one) => mayBeCaused(one, rendered)));
  if (unproven.size === 0) return findings;
  const where = { renderer: session.kept(newRenderer), project: asWritten(project), stack: rendered.stack };
  const [written] = await where.renderer.render(where.project, rendered);
  // The quick checks often account for all of them.
  for (const thorough of isQuick ? [false] : [false, true]) {
    if (!written || unproven.size === 0) break;
    const { findings: had } = await checkedAlone(session, where, written, thorough);
    const causesOf = (all: readonly Finding[]) => new Set(all.map((one) => identityOf(one, written)));
    // What the template has only under some choice is the doing of the user who made that choice.
    const [always, ever] = [causesOf(had.filter(({ choice }) => !choice)), causesOf(had)];
    for (const one of unproven) if ((one.choice ? ever : always).has(identityOf(one, rendered))) unproven.delete(one);
  }
  return findings.map((one) => (unproven.has(one) ? { ...one, origin: 'user' } : one));
}
