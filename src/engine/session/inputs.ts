// Opens what a command is given, and lays the call's own patches and values over it.
import { folderOf, joinPath } from '../base/paths.ts';
import { decodeFile } from '../document/parse/decode.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import { withoutFacts } from '../facts/signs.ts';
import { locateAll, spanIn } from '../findings/locate.ts';
import { error, info, isError, type Finding } from '../findings/problem.ts';
import type { Selection } from '../model/project.ts';
import type { Outside } from '../pipeline/open.ts';
import { INDEX_NAMES, isProjectIndex, type Listing } from '../project/formats/formats.ts';
import { PROJECT_FILE_NAME } from '../project/opened.ts';
import { templateWithOverrides, withOverrides, type Overrides } from '../project/overrides.ts';
import { newRecipe, type Recipe } from '../project/recipe.ts';
import { projectOf } from '../project/select.ts';
import { isArchive } from '../sources/archive-signs.ts';
import type { RawFile } from '../sources/archive.ts';
import { isManifestName, isPipelineTemplate, MAPPING_FILE_NAME } from '../sources/kind.ts';
import type { Answer, Input, Unopened } from './input.ts';
import type { AsProject, Loose } from './opening.ts';
import type { Host, Session } from './session.ts';

/** A template, a project's index or an archive. Without bytes it is a folder, which the host reads. */
export interface Given {
  readonly name: string;
  readonly bytes?: Uint8Array | undefined;
  /** Of a Proton bundle, its pipeline template is meant. */
  readonly pipeline?: boolean | undefined;
  /** It is to be held to a catalog. */
  readonly isHeld?: boolean | undefined;
}

type Opened =
  | (Pick<Input, 'project' | 'isProject' | 'hasProjectFile' | 'file' | 'problems'> & Pick<AsProject, 'usedVars'>)
  | Unopened;

const lone = (template: SourceFile, rest?: Partial<Recipe>) => ({
  project: projectOf(newRecipe(template, rest)),
  isProject: false,
  file: template.name,
  problems: [],
});

function fromProject(path: string, opened: AsProject, unread: readonly Finding[] = []): Opened {
  const { kind, project, file = path, skipped } = opened;
  const problems = opened.problems.map((problem) => ({ ...problem, file: problem.file || file }));
  if (!project) return { file, problems: [...locateAll(unread, file), ...problems] };
  const remarks = [
    // A project file names what it needs, and the lack of that is an error of its own.
    ...unread.map((finding): Finding => (kind === 'project-file' ? { ...finding, severity: 'warning' } : finding)),
    ...skipped.map(({ file: name, reason }) => info('unknown-file', `Skipped. ${reason}`, spanIn({ name, text: '' }))),
  ];
  return {
    project,
    isProject: true,
    hasProjectFile: kind === 'project-file',
    file,
    usedVars: opened.usedVars,
    problems: [...problems, ...locateAll(remarks, file)],
  };
}

const isPipeline = (file: SourceFile): boolean =>
  isPipelineTemplate(file) && !isManifestName(file.name) && !file.name.endsWith(MAPPING_FILE_NAME);

function fromLoose({ name, pipeline }: Given, loose: Loose, unread: readonly Finding[]): Opened {
  const { template, extras, policies, patches, isBundle, problems } = loose;
  const all = template && isBundle ? [template, ...extras] : [];
  const chosen = pipeline ? all.find(isPipeline) : all[0];
  const others = all.filter((file) => file !== chosen);
  const skipped = patches.map((file) =>
    info('unknown-file', 'Skipped. To apply it, give it to --patch.', spanIn(file)),
  );
  if (chosen)
    return {
      ...lone(chosen, { extras: others, policies }),
      problems: [...problems, ...locateAll([...unread, ...skipped], name)],
    };
  const lack = error('input', `There is no ${pipeline ? 'pipeline ' : ''}template here.`);
  return {
    file: name,
    problems: [...problems, ...locateAll(problems.some(isError) ? unread : [...unread, lack], name)],
  };
}

/** Named by their paths from where `folder` starts. A lone template starts sooner without this code. */
async function decoded({ shared }: Host, folder: string, raw: readonly RawFile[]): Promise<Listing> {
  const { readFiles } = await import('../sources/archive.ts');
  // The slash keeps an archive among them from being unpacked.
  const { files, findings } = await readFiles(
    raw.map((file) => ({ ...file, name: `${folder.replace(/\/$/, '')}/${file.name}` })),
  );
  const named = files.map((file) => ({ ...file, name: joinPath('', file.name) }));
  return { files: named.map((file) => shared?.(file) ?? file), findings };
}

/** Each folder is read once, however many globs and readers ask for it. */
function listerOf({ host }: Session): Outside['list'] {
  const listings = new Map<string, Promise<Listing>>();
  const read = async (folder: string): Promise<Listing> =>
    decoded(host, folder, withoutFacts((await host.readFolder?.(folder)) ?? []));
  return (folder) => {
    const listing = listings.get(folder) ?? read(folder || '.');
    listings.set(folder, listing);
    return listing;
  };
}

const rootOf = (path: string): string => joinPath('', path).replace(/[^/]$/, '$&/');

async function fromFiles(session: Session, given: Given, raw: readonly RawFile[], outside: Outside): Promise<Opened> {
  const { files, findings } = await decoded(session.host, given.name, raw);
  const opened = await (
    await import('./opening.ts')
  ).open(session, files, true, { ...outside, root: rootOf(given.name) });
  return opened.kind === 'loose' ? fromLoose(given, opened, findings) : fromProject(given.name, opened, findings);
}

const fromIndex = async (session: Session, index: SourceFile, outside: Outside): Promise<Opened> =>
  fromProject(index.name, await (await import('./opening.ts')).byIndex(session, index, [], outside));

async function opened(session: Session, given: Given, vars: readonly SourceFile[]): Promise<Opened> {
  const { name, bytes, isHeld } = given;
  if (bytes && isArchive(bytes))
    return fromFiles(session, given, (await import('../sources/unpack.ts')).unpackArchive({ name, bytes }), {
      vars,
      isHeld,
    });
  const outside = { vars, isHeld, list: listerOf(session) };
  if (bytes) {
    const file = decodeFile(name, bytes);
    return isProjectIndex(file) ? fromIndex(session, file, outside) : lone(file);
  }
  // A folder that says what its project is need not be read whole.
  for (const index of INDEX_NAMES) {
    const file = await session.host.readFile?.(joinPath(`${name}/`, index));
    if (file && isProjectIndex(file)) return fromIndex(session, file, outside);
  }
  return fromFiles(session, given, withoutFacts((await session.host.readFolder?.(name)) ?? []), outside);
}

/** A project file for a folder that has none. */
export async function projectFile(session: Session, folder: string): Promise<Answer<SourceFile>> {
  const { files, findings } = await decoded(session.host, folder, (await session.host.readFolder?.(folder)) ?? []);
  const { project, proposedFile, problems, file, kind } = await (
    await import('./opening.ts')
  ).asProject(session, files, { root: rootOf(folder) });
  const remarks = [...locateAll(findings, folder), ...problems.map((one) => ({ ...one, file: one.file || folder }))];
  const refusal = error('input', 'This project file is here already, and none is written over or beside it.');
  if (kind === 'project-file' && file !== undefined) return { problems: locateAll([refusal], file) };
  return { result: project && { name: PROJECT_FILE_NAME, text: proposedFile ?? '' }, problems: remarks };
}

export async function open(
  session: Session,
  given: Given,
  narrowed: Partial<Selection>,
  asked: Overrides,
): Promise<Input | Unopened> {
  const found = await opened(session, given, asked.params);
  if (!found.project) return found;
  const { usedVars = [], ...base } = found;
  const overrides = { ...asked, params: asked.params.filter(({ name }) => !usedVars.includes(name)) };
  const hasValues = overrides.params.length + Object.keys(overrides.given.values).length > 0;
  const instance = overrides.instance ?? narrowed.environment;
  const { project, findings, environment, ambiguity } = base.isProject
    ? { ...(await withOverrides(base.project, narrowed, overrides)), environment: undefined, ambiguity: undefined }
    : await templateWithOverrides(base.project, { ...overrides, instance });
  const notes = ambiguity && !given.pipeline ? [ambiguity] : [];
  const { facts: paths = [] } = overrides;
  const known =
    paths.length > 0
      ? await (
          await import('../facts/attach.ts')
        ).withGivenFacts(project, paths, base.isProject ? narrowed : {}, session.host.readFacts)
      : { project, findings: [] };
  const problems = [...base.problems, ...locateAll([...findings, ...notes, ...known.findings], base.file)];
  // With a file of values unread, whatever came next would be about other values than were meant.
  if (findings.some(isError)) return { file: base.file, problems };
  const chosen = { ...narrowed, environment: narrowed.environment ?? environment };
  const folder = given.bytes && !isArchive(given.bytes) ? folderOf(given.name) : given.name;
  return { ...base, project: known.project, folder, selection: chosen, environment, hasValues, problems };
}
