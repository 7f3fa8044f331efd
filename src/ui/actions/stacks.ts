// Changes to which stacks a project has, and to their nested templates.
import {
  baseName,
  DEFAULT_ENVIRONMENT,
  folderOf,
  freeName,
  namesOf,
  newStack,
  stackIdOf,
  stackIn,
  withFile,
  withStack,
} from '../../engine/helpers.ts';
import type { SourceFile } from '../../engine/index.ts';
import { files } from '../../worker/workers.ts';
import { select, updateWorkspace } from '../../workspace/store.ts';
import { showStack } from '../state/page.ts';
import { openedStack, openedWorkspace } from '../state/view.ts';
import { readOne, type Chosen } from './read-files.ts';
import { undoable } from './undo.ts';

async function readTemplate(chosen: readonly Chosen[]): Promise<SourceFile> {
  const file = await readOne(chosen);
  if (!(await files.isTemplate(file))) throw new Error(`${file.name} is not a CloudFormation template.`);
  return file;
}

export async function addChild(stack: string, id: string, chosen: readonly Chosen[]): Promise<void> {
  const file = await readTemplate(chosen);
  const { project } = openedWorkspace();
  const name = freeName(folderOf(stackIn(project, stack).template) + baseName(file.name), namesOf(project.files));
  const matched = withStack(withFile(project, { name, text: file.text }), stack, (old) => ({
    ...old,
    children: { ...old.children, [id]: name },
  }));
  undoable(`Added ${name} as the template of ${id}.`, () => updateWorkspace(() => ({ project: matched })));
}

/** It starts with the environments of the stack in view, in their regions and accounts. */
export async function addStack(chosen: readonly Chosen[]): Promise<void> {
  const file = await readTemplate(chosen);
  const { project } = openedWorkspace();
  const name =
    project.files.find(({ text }) => text === file.text)?.name ?? freeName(file.name, namesOf(project.files));
  const id = freeName(
    stackIdOf(name),
    project.stacks.map((stack) => stack.id),
  );
  const environments = openedStack().environments.map(({ name: environment, region, account }) => ({
    ...DEFAULT_ENVIRONMENT,
    name: environment,
    region,
    account,
  }));
  undoable(`Added the stack ${id}.`, () => {
    updateWorkspace(() => ({
      project: {
        ...withFile(project, { name, text: file.text }),
        stacks: [...project.stacks, newStack(name, { id, environments })],
      },
    }));
    select({ stack: id });
  });
  showStack();
}

/** Its files stay, since another stack may nest them. */
export const removeStack = (id: string): void =>
  undoable(`Removed the stack ${id}.`, () =>
    updateWorkspace(({ project }) => ({
      project: { ...project, stacks: project.stacks.filter((stack) => stack.id !== id) },
    })),
  );
