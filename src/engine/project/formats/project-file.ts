// cfn-tailor.yaml, and the index of a zip that the first release wrote.
import type { RJSFSchema } from '@rjsf/utils';
import { folderOf, joinPath } from '../../base/paths.ts';
import { mapValues } from '../../base/records.ts';
import { error, type Finding } from '../../findings/problem.ts';
import { excerpt } from '../../base/text.ts';
import { child, nodeAt, type Node, type SourceFile } from '../../document/tree/tree.ts';
import type { ReadFile } from '../../expand/file-finder.ts';
import type { Acceptance } from '../../model/acceptance.ts';
import type { Values } from '../../model/environment.ts';
import type { Moved } from '../../model/project.ts';
import { freeName } from '../file-names.ts';
import { isReleasedIndex, tooManyDeployments } from '../opened.ts';
import { readAccept } from '../read-accept.ts';
import { readChecked, type Checked } from '../read-checked.ts';
import { readNamed, readStack, type ReadStack, type WrittenStack } from '../read-stack.ts';
import { listOf, mapOf, PROJECT_FILE_SCHEMA, STACK_KEYS, text } from '../schema.ts';
import type { Reach, Reader, Reading } from './formats.ts';

interface Written {
  readonly stacks?: readonly WrittenStack[];
  readonly include?: readonly string[];
  readonly templates?: readonly string[];
  readonly exclude?: readonly string[];
  readonly policies?: readonly string[];
  readonly vars?: readonly string[];
  readonly remote?: Values;
  readonly accept?: readonly Acceptance[];
  readonly moved?: readonly Moved[];
}

interface ReleasedIndex {
  readonly workspace: Pick<WrittenStack, 'template' | 'patches' | 'record' | 'children'> & {
    readonly extras?: readonly string[];
    readonly environments?: readonly { readonly name: string; readonly file: string }[];
  };
}

const { template, patches, files, record, children } = STACK_KEYS;
const environments = listOf(mapOf({ name: text(), file: text() }, 'name', 'file'));
const RELEASED_INDEX: RJSFSchema = {
  type: 'object',
  properties: {
    version: { enum: [1] },
    workspace: {
      ...mapOf({ template, patches, extras: files, record, children, environments }, 'template'),
      additionalProperties: true,
    },
  },
};

function readReleased(file: SourceFile): Checked<Written> {
  const { data, findings } = readChecked<ReleasedIndex>(file, RELEASED_INDEX);
  if (!data) return { findings };
  const { template, patches, record, children, extras: files } = data.workspace;
  const environments = data.workspace.environments?.map(({ name, file: params }) => ({ name, params }));
  return { data: { stacks: [{ template, patches, record, children, files, environments }] }, findings };
}

async function readStacks(
  written: readonly WrittenStack[],
  root: Node | undefined,
  folder: string,
  readFile: ReadFile,
) {
  const findings: Finding[] = tooManyDeployments(
    written.reduce((sum, one) => sum + (one.environments?.length || 1), 0),
  );
  const stacks: ReadStack[] = [];
  const named = written.flatMap(({ id }) => id ?? []);
  for (const [index, one] of findings.length > 0 ? [] : written.entries()) {
    const node = nodeAt(root, ['stacks', index]);
    const found = await readStack(one, node, folder, readFile);
    const taken = stacks.map(({ stack }) => stack.id);
    if (one.id !== undefined && taken.includes(one.id))
      findings.push(error('project', `Two stacks have the id "${excerpt(one.id)}".`, child(node, 'id')?.source));
    const id = one.id ?? freeName(found.stack.id, [...named, ...taken]);
    stacks.push({ ...found, stack: { ...found.stack, id } });
  }
  return { stacks, findings };
}

/** Reads only what it names. The files' names are their paths from where the project file's own name starts. */
export const read: Reader = async (file, readFile, _, outer) => {
  const { data, root, findings } = isReleasedIndex(file)
    ? readReleased(file)
    : readChecked<Written>(file, PROJECT_FILE_SCHEMA);
  if (!data) return { stacks: [], findings };
  const folder = folderOf(file.name);
  const remote = mapValues(data.remote ?? {}, (path) => joinPath(folder, path));
  const vars = await readNamed(data.vars, child(root, 'vars'), folder, readFile);
  const policies = await readNamed(data.policies, child(root, 'policies'), folder, readFile);
  const reach: Reach = { ...outer, root: folder, remote, vars: [...vars.files, ...outer.vars] };
  const listed = await readStacks(data.stacks ?? [], root, folder, readFile);
  const isAll = data.stacks && !data.include && !data.templates;
  const reading: Reading = isAll
    ? listed
    : await (await import('./included.ts')).withFolders(listed, data, root, readFile, reach);
  const { accept, findings: faults } = readAccept(data.accept, child(root, 'accept'));
  const names = policies.files.map(({ name }) => name);
  return {
    ...reading,
    stacks: reading.stacks.map((one) => ({
      ...one,
      stack: { ...one.stack, policies: [...new Set([...names, ...one.stack.policies])] },
      files: [...one.files, ...policies.files],
    })),
    findings: [...findings, ...vars.findings, ...policies.findings, ...reading.findings, ...faults],
    settings: {
      ...(accept.length > 0 && { accept }),
      ...(data.remote && { remote }),
      ...(data.moved?.length && { moved: data.moved }),
    },
  };
};
