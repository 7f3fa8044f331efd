// The one door: the page and the command ask a session, and pass on what it answers.
import type { PolicyRunner } from '../checks/policies/model.ts';
import type { RunValidator } from '../checks/validator.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import type { ReadFile } from '../expand/file-finder.ts';
import type { ReadFactFiles } from '../facts/attach.ts';
import { ProjectRenderer } from '../pipeline/project-renderer.ts';
import type { RawFile } from '../sources/archive.ts';
import * as live from './live.ts';

/** What only the place where the engine runs can do. */
export interface Host {
  /** Holds every template to CloudFormation's rules. Without it, other YAML can be patched too. */
  readonly isStrict?: boolean | undefined;
  /** Reaches nested templates and includes that a project names and does not hold. */
  readonly readFile?: ReadFile | undefined;
  /** The files under a folder that was opened, named by their paths in it. */
  readonly readFolder?: ((path: string) => Promise<readonly RawFile[]>) | undefined;
  /** The same file as another session has it, if one does. What follows from a file is then not worked out twice. */
  readonly shared?: ((file: SourceFile) => SourceFile) | undefined;
  /** The files at a path of facts. Without it, they are looked for among the files at hand. */
  readonly readFacts?: ReadFactFiles | undefined;
  /** Runs Guard where it can be stopped. Without it, policies are listed as not checked. */
  readonly runPolicies?: PolicyRunner | undefined;
  /** Runs AWS's validator in another thread. Without it, the session runs it itself. */
  readonly runValidator?: RunValidator | undefined;
  readonly onProgress?: ((done: number, total: number, next: string) => void) | undefined;
}

/** Each function that one of these files exports is a question. It takes the session first, and answers in plain data. */
const TOPICS = {
  // The first form waits for this one, so it is not fetched by itself.
  live: () => Promise.resolve(live),
  files: () => import('./files.ts'),
  opening: () => import('./opening.ts'),
  inputs: () => import('./inputs.ts'),
  folder: () => import('./folder.ts'),
  facts: () => import('./facts.ts'),
  form: () => import('./form.ts'),
  rendering: () => import('./rendering.ts'),
  difference: () => import('./difference.ts'),
  editing: () => import('./editing.ts'),
  explaining: () => import('./explaining.ts'),
  values: () => import('./values.ts'),
  exporting: () => import('./exporting.ts'),
  checking: () => import('./checking.ts'),
  accepting: () => import('./accepting.ts'),
  sides: () => import('./sides.ts'),
  forecasting: () => import('./forecasting.ts'),
  planning: () => import('./planning.ts'),
  reviewing: () => import('./reviewing.ts'),
  printing: () => import('./printing.ts'),
  catalog: () => import('./catalog.ts'),
  resourceTypes: () => import('./resource-types.ts'),
};

export type Topic = keyof typeof TOPICS;

type Asked<Exports> = {
  readonly [Name in keyof Exports]: Exports[Name] extends (session: Session, ...args: infer Args) => infer Answer
    ? (...args: Args) => Promise<Awaited<Answer>>
    : never;
};

export type Questions<Name extends Topic> = Asked<Awaited<ReturnType<(typeof TOPICS)[Name]>>>;

type Question = (session: Session, ...args: unknown[]) => unknown;

/** Answers questions about the successive versions of one project, each at the cost of what changed. */
export class Session {
  readonly host: Host;
  readonly renderer: ProjectRenderer;
  private readonly caches = new Map<(host: Host) => unknown, unknown>();

  constructor(host: Host = {}) {
    this.host = host;
    this.renderer = new ProjectRenderer({ readFile: host.readFile, asCloudFormation: host.isStrict });
  }

  /** `session.ask('checking').check(scope)`. A topic's code loads with its first question. */
  ask<Name extends Topic>(topic: Name): Questions<Name> {
    const get =
      (_: unknown, name: string) =>
      async (...args: unknown[]) => {
        const questions: object = await TOPICS[topic]();
        return (questions as Record<string, Question>)[name]?.(this, ...args);
      };
    return new Proxy({}, { get }) as Questions<Name>;
  }

  /** A topic's cache, made on first use. `make` is also its key, so it has to be the same function each time. */
  kept<Cache>(make: (host: Host) => Cache): Cache {
    if (!this.caches.has(make)) this.caches.set(make, make(this.host));
    return this.caches.get(make) as Cache;
  }
}
