// Loads IAM's actions by service, and AWS's managed policies by name, on first use. Rejects if they cannot be loaded.
import { own, type Json } from '../document/tree/plain.ts';
import { loadData } from './catalog.ts';
import { ACCESS_LEVELS, actionsFile, IAM_INDEX_FILE, policiesFile, POLICY_NAMES_FILE } from './iam-model.ts';
import type { IamIndex, ManagedPolicies, ServiceActions } from './iam-model.ts';

export const loadIamIndex = async (): Promise<IamIndex> => (await loadData(IAM_INDEX_FILE)) as IamIndex;

/** Nothing for a prefix that AWS does not publish. */
export async function loadActions(prefix: string): Promise<ServiceActions | undefined> {
  const service = prefix.toLowerCase();
  return own((await loadData(actionsFile(service))) as Record<string, ServiceActions>, service);
}

export const actionNames = (actions: ServiceActions): string[] =>
  ACCESS_LEVELS.flatMap((level) => actions[level] ?? []);

/** Its statements. A policy is always the same object. */
export async function loadManagedPolicy(policy: string): Promise<Json | undefined> {
  const name = policy.toLowerCase();
  return own((await loadData(policiesFile(name))) as ManagedPolicies, name);
}

export const loadPolicyNames = async (): Promise<readonly string[]> => (await loadData(POLICY_NAMES_FILE)) as string[];
