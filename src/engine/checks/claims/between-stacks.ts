// What two deployments of one environment both claim.
import { dialectOf } from '../../document/tree/dialect.ts';
import type { Finding } from '../../findings/problem.ts';
import { isDeployment } from '../../model/deployment.ts';
import { canSee, type RenderedStack } from '../../pipeline/project-renderer.ts';
import { ofStack, type Rendering } from '../../pipeline/rendering.ts';
import type { Stack } from '../../pipeline/stack.ts';
import { rootOf } from '../../query/order.ts';
import { surveyOf } from '../../query/survey.ts';
import { blame } from '../blame.ts';
import { clash, heldTwice, holdingsOf } from './check-claims.ts';
import type { Holding } from './holdings.ts';

/** Two stacks of one name are two versions of one stack. */
function standTogether(a: Rendering, b: Rendering): boolean {
  const { stackName } = a.recipe.environment;
  return a !== b && canSee(a, b) && (stackName === '' || stackName !== b.recipe.environment.stackName);
}

/** By root stack. Either may be deployed second, so both get the finding. */
export async function claimsBetween(rendered: readonly RenderedStack[]): Promise<ReadonlyMap<Stack, Finding[]>> {
  const deployed = rendered.flatMap(({ stack: id, rendering }) =>
    rendering.stack && !rendering.failed && isDeployment(rendering.recipe.environment)
      ? { id, root: rendering.stack, rendering, findings: new Array<Finding>() }
      : [],
  );
  const byRoot = new Map(deployed.map((one) => [one.root, one]));
  const deploymentOf = ({ resource }: Holding) => byRoot.get(rootOf(resource.site.scope).stack);
  const resources = surveyOf(undefined, new Map(deployed.map(({ id, root }) => [id, root]))).resources.values();
  const holdings = await holdingsOf(resources);

  function report(holding: Holding): boolean {
    const here = deploymentOf(holding);
    const { stack } = holding.resource.site.scope;
    // Where a stack set goes is not where its template is deployed.
    if (!here || stack.inStackSet) return false;
    for (const other of holdings.rivalsOf(holding)) {
      const there = deploymentOf(other);
      if (!there || !standTogether(here.rendering, there.rendering) || !clash(holding, other)) continue;
      const found = heldTwice(
        holding,
        other,
        `${other.resource.id.slice(there.id.length + 1)} in the stack ${there.id}`,
      );
      const authors = { stack, dialect: dialectOf(stack.template), values: here.rendering.inputs.values };
      const finding = blame(found, { reads: 'resolved', speaksFor: 'aws' }, authors);
      here.findings.push(...ofStack(stack, finding ? [finding] : []));
      return true;
    }
    return false;
  }
  for (const resource of resources) holdings.of(resource).some(report);
  return new Map(deployed.map(({ root, findings }) => [root, findings]));
}
