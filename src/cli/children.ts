// Finds the templates of nested stacks beside their parent.
import { stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { StackReader } from '../engine/forecast.ts';
import { withDescendants } from '../engine/impact/stack.ts';
import type { Project } from '../engine/project.ts';
import { readTextFile } from './files.ts';

/** For `a/b/c.yaml` that is itself, then `b/c.yaml`, then `c.yaml`: a URL starts with folders that a checkout lacks. */
async function findBeside(folders: readonly string[], wanted: string): Promise<string | undefined> {
  const steps = wanted.split('/');
  for (const path of steps.flatMap((_, start) => folders.map((folder) => join(folder, ...steps.slice(start)))))
    if ((await stat(path).catch(() => undefined))?.isFile()) return path.split(sep).join('/');
  return undefined;
}

export async function withChildren(given: Project): Promise<Project> {
  const reader = new StackReader();
  const { source } = /AWS::CloudFormation::Stack\b/.test(
    [given.template, ...given.patches].map(({ text }) => text).join(),
  )
    ? await reader.source(given)
    : {};
  let project = given;
  for (let known = -1; source && known < project.extras.length;) {
    known = project.extras.length;
    for (const { file, children } of withDescendants(reader.load(source, project, {}).stack)) {
      for (const { wanted } of children.values()) {
        const path = wanted ? await findBeside([dirname(file), dirname(source.file)], wanted) : undefined;
        const isNew =
          path !== undefined && ![project.template, ...project.extras].some(({ name }) => join(name) === join(path));
        if (isNew) project = { ...project, extras: [...project.extras, await readTextFile(path)] };
      }
    }
  }
  return project;
}
