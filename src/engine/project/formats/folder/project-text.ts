// The project file for a folder that has none: short, and pointing at what the folder says already.
import { folderOf, relativePath, stepsOf } from '../../../base/paths.ts';
import { yamlString } from '../../../document/tree/scalars.ts';
import type { ProjectStack } from '../../../model/project.ts';
import { byItsFiles, writtenStack, yamlOf } from '../../write.ts';

export interface Found {
  /** The folder that the file is for. */
  readonly root: string;
  readonly include: readonly string[];
  readonly templates: readonly string[];
  readonly policies: readonly string[];
  /** Those that need an entry of their own. */
  readonly stacks: readonly ProjectStack[];
}

const MOST_FOLDERS = 12;

const section = (comment: string, key: string, items: readonly string[], example: string): string =>
  `# ${comment}\n${items.length > 0 ? `${key}:\n${items.map((item) => `  - ${yamlString(item)}\n`).join('')}` : `# ${key}: [${example}]\n`}`;

/** Whole folders, so that a new template in one is checked too. */
function globsFor(paths: readonly string[]): string[] {
  const globs = new Set(paths.map((path) => (folderOf(path) === '' ? './*' : `${stepsOf(path)[0]}/**`)));
  return globs.size > MOST_FOLDERS ? ['**'] : [...globs].toSorted();
}

export function projectText({ root, include, templates, policies, stacks }: Found): string {
  const pathOf = (name: string): string => relativePath(root, name) || '.';
  // Values stay in the files that they were read from, since some are secret.
  const written = stacks.map(({ environments, ...stack }) => ({
    ...writtenStack({ ...stack, policies: [], environments: [] }, pathOf),
    environments: environments.some(({ params }) => params)
      ? environments.map((one) => byItsFiles(one, pathOf))
      : undefined,
  }));
  return [
    '# What cfn-tailor checks in this repository. Paths start at this file.\n',
    section("Other tools' projects, which are read where they are.", 'include', include.map(pathOf), '.taskcat.yml'),
    section(
      'Templates that nothing here deploys are checked on their own.',
      'templates',
      globsFor(templates.map(pathOf)),
      'library/**',
    ),
    section('What to leave out of both, such as examples that are meant to fail.', 'exclude', [], 'tests/**'),
    ...(policies.length > 0 ? [section('Guard rules for every stack.', 'policies', policies.map(pathOf), '')] : []),
    ...(written.length > 0
      ? [
          `# Templates with values or patches. Give each environment its region and stackName.\n${yamlOf({ stacks: written })}`,
        ]
      : []),
  ].join('\n');
}
