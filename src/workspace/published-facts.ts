// The lists that a catalog publishes follow the site. They are no part of an entry's version, and go into no link.
import { environmentAt, PUBLISHED_FACTS, withEnvironments } from '../engine/helpers.ts';
import type { Project } from '../engine/index.ts';

const isOwn = (source: string): boolean => !source.startsWith(PUBLISHED_FACTS);

/** Facts that the user took are of the same account or newer, so an environment that has some keeps only those. */
export function withPublishedFacts(project: Project, published: Project): Project {
  const facts = [...(project.facts ?? []).filter(({ source }) => isOwn(source)), ...(published.facts ?? [])];
  const { stacks } = withEnvironments(project, (one, stack) => {
    const model = environmentAt(published, { stack, environment: one.name });
    return model && !one.facts?.some(isOwn) ? { ...one, facts: model.facts } : one;
  });
  return (project.facts ?? published.facts) ? { ...project, stacks, facts } : project;
}
