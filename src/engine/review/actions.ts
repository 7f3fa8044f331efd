// Opens a grant's wildcards into the actions that AWS publishes.
import { ACCESS_LEVELS } from '../resource-types/iam-model.ts';
import { loadActions, loadIamIndex } from '../resource-types/iam.ts';
import { patternCovers } from '../resource-types/wildcards.ts';
import { EXCEPT, type ActionSummary, type ServiceSummary } from './model.ts';

/** `actions` are those of a grant. */
export async function summarize(actions: readonly string[]): Promise<ActionSummary> {
  const isNot = actions.some((action) => action.startsWith(EXCEPT));
  const patterns = actions.map((written) => {
    const action = isNot ? written.slice(EXCEPT.length) : written;
    const [service = '', name = service === '*' ? '*' : ''] = action.toLowerCase().split(/:(.*)/s);
    return { action, service, name };
  });
  const used = new Set<string>();
  async function serviceSummary([prefix, title]: [string, string]): Promise<ServiceSummary[]> {
    const own = patterns.filter(({ service }) => patternCovers(service, prefix));
    const published = own.length > 0 || isNot ? await loadActions(prefix) : undefined;
    const levels = ACCESS_LEVELS.flatMap((level) => {
      const all = published?.[level] ?? [];
      const names = all.filter((name) => {
        const matching = own.filter((pattern) => patternCovers(pattern.name, name.toLowerCase()));
        for (const { action } of matching) used.add(action);
        return matching.length > 0 !== isNot;
      });
      return names.length > 0 ? [{ level, names, total: all.length }] : [];
    });
    return levels.length > 0 ? [{ prefix, title, levels }] : [];
  }
  const services = (await Promise.all(Object.entries((await loadIamIndex()).services).map(serviceSummary))).flat();
  return { services, unmatched: patterns.flatMap(({ action }) => (used.has(action) ? [] : action)) };
}
