// A project as plain data: it crosses the worker boundary, and a workspace stores it.
import type { SourceFile } from '../document/tree/tree.ts';
import type { Acceptance } from './acceptance.ts';
import type { ProjectEnvironment, Values } from './environment.ts';
import type { Facts } from './facts.ts';

export const SOURCE_CHOICES = ['plain', 'proton', 'ytt', 'jinja'] as const;
export type SourceChoice = (typeof SOURCE_CHOICES)[number];

export type { ProjectEnvironment };

/** One stack of a project, or one entry of a catalog. Files are named by their path in `Project.files`. */
export interface ProjectStack {
  readonly id: string;
  readonly template: string;
  /** Applied in order. */
  readonly patches: readonly string[];
  /** Guard rule files. */
  readonly policies: readonly string[];
  /** A Proton mapping file under a name of its own. */
  readonly mapping?: string | undefined;
  /** Expands loops, includes and SAM before the patches, which can then change what they made. */
  readonly expand: boolean;
  /** Lists the applied operations under the template's `Metadata`. */
  readonly record: boolean;
  /** Overrides what the template's content suggests. */
  readonly source?: SourceChoice | undefined;
  /** Globs over parameter names: shown, but not editable. */
  readonly locked: readonly string[];
  /** Globs over parameter names: locked, and not shown. */
  readonly hidden: readonly string[];
  /** Nested stacks matched by hand: a file, by the path of the stack's logical id (`Network/Vpc`). */
  readonly children: Readonly<Record<string, string>>;
  /**
   * Files of values that may be meant for it, and that nothing uses: by the file's name, why not. It counts as not
   * checked. A reason has only numbers and paths, since a file's keys may be the lines of a secret.
   */
  readonly unpaired?: Values | undefined;
  /** Never empty; names are unique. Each holds its values with all layers merged. */
  readonly environments: readonly ProjectEnvironment[];
}

/** A resource that is the same under another logical id or in another stack. Each end is `stack id/logical id`. */
export interface Moved {
  readonly from: string;
  readonly to: string;
}

export interface Project {
  /**
   * Templates, patches, policies, includes and the parts of bundles. Parameter files and the project file are never
   * among them: they may hold `NoEcho` values, and these files are stored and shared.
   */
  readonly files: readonly SourceFile[];
  /** Never empty; ids are unique. */
  readonly stacks: readonly ProjectStack[];
  /** The path of the local copies of remote templates, by the start of their URLs. */
  readonly remote?: Values | undefined;
  readonly accept?: readonly Acceptance[] | undefined;
  readonly moved?: readonly Moved[] | undefined;
  /** What the AWS CLI printed. An environment names those that hold for it. */
  readonly facts?: readonly Facts[] | undefined;
}

/** One stack in one environment. */
export interface Selection {
  readonly stack: string;
  readonly environment: string;
}

export const keyOf = ({ stack, environment }: Partial<Selection>): string => JSON.stringify([stack, environment]);
