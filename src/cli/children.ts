// Finds the templates of nested stacks beside their parent.
import { stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { StackReader, withDescendants, type Recipe } from '../engine/index.ts';
import { readTextFile } from './files.ts';

/** For `a/b/c.yaml` that is itself, then `b/c.yaml`, then `c.yaml`: a URL starts with folders that a checkout lacks. */
async function findBeside(folders: readonly string[], wanted: string): Promise<string | undefined> {
  const steps = wanted.split('/');
  for (const path of steps.flatMap((_, start) => folders.map((folder) => join(folder, ...steps.slice(start)))))
    if ((await stat(path).catch(() => undefined))?.isFile()) return path.split(sep).join('/');
  return undefined;
}

export async function withChildren(given: Recipe): Promise<Recipe> {
  const reader = new StackReader();
  const { source } = /AWS::CloudFormation::Stack\b/.test(
    [given.template, ...given.patches].map(({ text }) => text).join(),
  )
    ? await reader.source(given)
    : {};
  let recipe = given;
  for (let known = -1; source && known < recipe.extras.length;) {
    known = recipe.extras.length;
    for (const { file, children } of withDescendants(reader.load(source, recipe, {}).stack)) {
      for (const { wanted } of children.values()) {
        const path = wanted ? await findBeside([dirname(file), dirname(source.file)], wanted) : undefined;
        const isNew =
          path !== undefined && ![recipe.template, ...recipe.extras].some(({ name }) => join(name) === join(path));
        if (isNew) recipe = { ...recipe, extras: [...recipe.extras, await readTextFile(path)] };
      }
    }
  }
  return recipe;
}
