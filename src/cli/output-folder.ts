// Writes into `--out`, where nothing is replaced or deleted but what the same command wrote there before.
import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { error } from '../engine/index.ts';
import { displayName, statusOf, wasRead } from './files.ts';
import { failure, InputError, located } from './report.ts';
import { replaceFiles, type Change, type Content } from './replace-files.ts';
import { causeOf } from './system-error.ts';

export type Writer = 'render' | 'convert' | 'site' | 'plan';
/** The SHA-256 of each file as it was written, by its path. */
type Digests = Readonly<Record<string, string>>;

type OutputRecord = Partial<Record<Writer | `${Writer}Pending`, Digests>> & {
  /** The template that each file was made of, both by their paths from the folder. */
  readonly sources?: Readonly<Record<string, string>>;
  /** By file: the root template that it was written for, and the digest that its own template had then. */
  readonly roots?: Readonly<Record<string, { readonly root: string; readonly digest: string | undefined }>>;
};

/** The paths of the root template, and of the template that a file is made of where that is another. */
interface MadeOf {
  readonly root: string;
  readonly sources?: ReadonlyMap<string, string>;
}

const sourceOf = ({ root, sources }: MadeOf, name: string): string => sources?.get(name) ?? root;

const RECORD = '.cfn-tailor-output.json';

/** Several renders may share a folder. The others write a whole, from which a withdrawn part must go. */
const REMOVES_STALE: Record<Writer, boolean> = { render: false, convert: true, site: true, plan: true };

const digestOf = (content: Content): string => createHash('sha256').update(content).digest('hex');

function readRecord(folder: string): OutputRecord {
  try {
    return { ...(JSON.parse(readFileSync(join(folder, RECORD), 'utf8')) as object) };
  } catch {
    return {};
  }
}

const ownStatusOf = (path: string) => statusOf(path, lstatSync);

/** Nothing for a folder or a link, which are never ours. */
const digestAt = (path: string): string | undefined =>
  ownStatusOf(path)?.isFile() ? digestOf(readFileSync(path)) : undefined;

/** Its templates are copies, and no part of the project around it. */
export function holdsSite(folder: string): boolean {
  const { site, plan } = readRecord(folder);
  return (site ?? plan) !== undefined;
}

/** What a call that was killed had got as far as writing counts too. */
function earlierOutput(folder: string, record: OutputRecord, writer: Writer): Map<string, string> {
  const files = [
    ...Object.entries(record[writer] ?? {}),
    ...Object.entries(record[`${writer}Pending`] ?? {}).filter(
      ([name, digest]) => digestAt(join(folder, name)) === digest,
    ),
  ];
  return new Map(files.filter(([name]) => !name.split(/[\\/]/).includes('..')));
}

/** A file or a link where a folder has to be. */
function blockerOf(folder: string, name: string): string | undefined {
  for (let parent = dirname(name); parent !== '.'; parent = dirname(parent))
    if (ownStatusOf(join(folder, parent))?.isDirectory() === false) return parent;
  return undefined;
}

/** Writes all of `files` or none. Gives the paths of earlier output that should have gone, but was edited since. */
export function writeOutput(
  folder: string,
  writer: Writer,
  files: ReadonlyMap<string, Content>,
  madeOf?: MadeOf,
): string[] {
  const record = readRecord(folder);
  const earlier = earlierOutput(folder, record, writer);
  const fromFolder = (path: string): string => displayName(relative(folder, path));
  const sources = new Map(madeOf && Array.from(files.keys(), (name) => [name, fromFolder(sourceOf(madeOf, name))]));
  const rootOf = (name: string) =>
    madeOf && { root: fromFolder(madeOf.root), digest: digestAt(sourceOf(madeOf, name)) };
  const roots = new Map(Object.entries(record.roots ?? {}));
  const earlierSources = new Map(Object.entries(record.sources ?? {}));
  const digests = new Map(Array.from(files, ([name, content]) => [name, digestOf(content)]));
  const present = new Map([...files.keys(), ...earlier.keys()].map((name) => [name, digestAt(join(folder, name))]));

  function objectionTo(name: string): string | undefined {
    const blocker = blockerOf(folder, name);
    if (name.split(/[\\/]/).includes('..')) return `${name} would lie outside this folder.`;
    if (blocker !== undefined) return `${blocker} is in the way: it is not a folder.`;
    if (!ownStatusOf(join(folder, name))) return undefined;
    if (present.get(name) && wasRead(realpathSync(join(folder, name)))) return `${name} is an input of this call.`;
    if (!earlier.has(name)) return `${name} is there already, and cfn-tailor ${writer} did not write it.`;
    if (earlier.get(name) !== present.get(name)) return `${name} was edited after cfn-tailor wrote it.`;
    const other = sources.has(name) ? earlierSources.get(name) : undefined;
    if (other !== undefined && other !== sources.get(name))
      return `${name} was made of another template, ${displayName(join(folder, other))}.`;
    // One template that gives two results has other patches or values, and the first root still needs its own.
    const [was, is] = [roots.get(name), rootOf(name)];
    if (!was || !is || was.root === is.root || was.digest !== is.digest) return undefined;
    return `${name} was written differently for ${displayName(join(folder, was.root))}, which also uses it.`;
  }

  const changed = [...files].filter(([name]) => present.get(name) !== digests.get(name));
  const objections = new Set(changed.flatMap(([name]) => objectionTo(name) ?? []));
  if (objections.size > 0) {
    const advice = 'Nothing was written. Move it away, or choose another folder.';
    const findings = Array.from(objections, (objection) => error('output', `${objection} ${advice}`));
    throw new InputError(located(findings, folder));
  }

  const others = [...earlier].filter(([name]) => !files.has(name) && present.get(name));
  const stale = REMOVES_STALE[writer] ? others.map(([name]) => name) : [];
  const removable = new Set(stale.filter((name) => !objectionTo(name)));
  // A file of the user's does not become ours by happening to equal what we would write.
  const owned = [...digests].filter(([name]) => earlier.has(name) || !present.get(name));
  const own = Object.fromEntries([...others.filter(([name]) => !removable.has(name)), ...owned]);
  for (const [name] of changed) {
    earlierSources.set(name, sources.get(name) ?? '');
    const root = rootOf(name);
    if (root) roots.set(name, root);
  }
  for (const name of removable) earlierSources.delete(name);
  const recording = (written: Digests, pending?: Digests): Change => {
    const kept = Object.fromEntries([...earlierSources].filter(([, source]) => source));
    const whole = {
      ...record,
      [writer]: written,
      [`${writer}Pending`]: pending,
      sources: kept,
      roots: Object.fromEntries(roots),
    };
    return [RECORD, `${JSON.stringify(whole, null, 2)}\n`];
  };
  try {
    const removals = Array.from(removable, (name): Change => [name]);
    replaceFiles(folder, [recording(Object.fromEntries(earlier), own), ...changed, ...removals, recording(own)]);
  } catch (thrown) {
    throw failure(`The folder cannot be written: ${causeOf(thrown)}.`, folder);
  }
  return stale.filter((name) => !removable.has(name));
}
