import { LIMIT_MESSAGES, LIMITS } from '../document/limits.ts';
import { baseName } from '../base/paths.ts';
import { error, isError, type Finding } from '../findings/problem.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import type { Project } from '../model/project.ts';
import type { FormatKind, Reading } from './formats/formats.ts';

export const PROJECT_FILE_NAME = 'cfn-tailor.yaml';
/** In the order in which one is taken where a folder has several. */
export const PROJECT_FILE_NAMES = [PROJECT_FILE_NAME, 'cfn-tailor.yml', 'cfn-tailor.json'];

/** By its name, or by the key that only a project file starts with. */
export const isProjectFile = ({ name, text }: SourceFile): boolean =>
  PROJECT_FILE_NAMES.includes(baseName(name)) ||
  (/^stacks:|^\s*\{\s*(?:"\$schema"[^,]*,\s*)?"stacks"\s*:/m.test(text.slice(0, 4000)) &&
    /\btemplate"?\s*:/.test(text) &&
    !/^Resources:/m.test(text));

/** The `cfn-tailor.json` in a zip of format 1. */
export const isReleasedIndex = ({ text }: SourceFile): boolean =>
  /^\s*\{\s*"version"\s*:\s*\d+\s*,\s*"workspace"\s*:/.test(text);

export interface Skipped {
  readonly file: string;
  readonly reason: string;
}

export interface OpenedProject {
  /** `proposal`: no one format accounts for the folder, so this is what its files suggest. */
  readonly kind: FormatKind | 'proposal';
  /** Absent when it cannot be put together. A proposal may be there, and have errors for the files that it lacks. */
  readonly project: Project | undefined;
  /** The index of its format. */
  readonly file?: string | undefined;
  readonly findings: readonly Finding[];
  readonly skipped: readonly Skipped[];
  /** The files that gave Sceptre its `var`, and so are no parameter files. */
  readonly usedVars?: readonly string[] | undefined;
  /** The ids of the stacks that another tool's files describe. */
  readonly included?: readonly string[] | undefined;
  /** Without a project file: the text of one that says the same. */
  readonly proposedFile?: string | undefined;
}

export const tooManyDeployments = (count: number): Finding[] =>
  count > LIMITS.deployments ? [error('limit', LIMIT_MESSAGES.deployments)] : [];

export function assembled({ stacks, findings: own, faults = [], settings }: Reading) {
  const findings = [...own, ...stacks.flatMap((read) => read.findings)];
  if (stacks.length === 0 && ![...findings, ...faults].some(isError))
    findings.push(error('project', 'There is no template here.'));
  const files = new Map(stacks.flatMap((read) => read.files.map((file) => [file.name, file] as const)));
  const project: Project = { files: [...files.values()], stacks: stacks.map(({ stack }) => stack), ...settings };
  return {
    project: findings.some(isError) || stacks.length === 0 ? undefined : project,
    findings: [...findings, ...faults],
  };
}
