// Locked values, which nothing in the page may change.
import { own } from '../engine/document/plain.ts';
import { matchesGlob } from '../engine/patch/glob.ts';
import type { ProjectEnvironment, ProjectStack } from '../engine/project/model.ts';
import { keysOf } from './same.ts';

type Locking = Pick<ProjectStack, 'locked' | 'hidden' | 'environments'>;

export const isLocked = ({ locked, hidden }: Pick<Locking, 'locked' | 'hidden'>, id: string): boolean =>
  [...locked, ...hidden].some((glob) => matchesGlob(glob, id));

const differences = (stack: Locking, a: ProjectEnvironment, b: ProjectEnvironment): string[] =>
  [...keysOf(a.values, b.values), ...(a.previous ?? []), ...(b.previous ?? [])].filter(
    (id) =>
      (own(a.values, id) !== own(b.values, id) ||
        Boolean(a.previous?.includes(id)) !== Boolean(b.previous?.includes(id))) &&
      isLocked(stack, id),
  );

/**
 * The environment with the locked values of its namesake in `stack`, and the fields that had others.
 * One without a namesake may have the locked values of any, as a copy or a renamed one does.
 */
export function heldToLocks(
  stack: Locking,
  environment: ProjectEnvironment,
): { environment: ProjectEnvironment; refused: string[] } {
  const model =
    stack.environments.find(({ name }) => name === environment.name) ??
    stack.environments.find((other) => differences(stack, other, environment).length === 0) ??
    stack.environments[0];
  const refused = model ? [...new Set(differences(stack, model, environment))] : [];
  if (!model || refused.length === 0) return { environment, refused };
  const isRefused = (id: string): boolean => refused.includes(id);
  const values = Object.fromEntries([
    ...Object.entries(environment.values).filter(([id]) => !isRefused(id)),
    ...Object.entries(model.values).filter(([id]) => isRefused(id)),
  ]);
  const previous = [
    ...(environment.previous ?? []).filter((id) => !isRefused(id)),
    ...(model.previous ?? []).filter(isRefused),
  ];
  return { environment: { ...environment, values, previous: previous.length > 0 ? previous : undefined }, refused };
}
