// Opens what a command is given as TEMPLATE: a template, a Proton bundle or a project.
import { posix } from 'node:path';
import {
  decodeFile,
  error,
  isArchive,
  isManifestName,
  isPipelineTemplate,
  LIMITS,
  newRecipe,
  projectOf,
  readFiles,
  sortFiles,
  unpackArchive,
  type Finding,
  type Project,
  type RawFile,
  type ReadFile,
} from '../engine/index.ts';
import { diskReader, displayName, isFolder, readBytes, readFolder } from './files.ts';
import { failure, reportOrStop } from './report.ts';

export interface Opened {
  readonly project: Project;
  /** Otherwise it is a lone template or a bundle, in a project that nobody wrote. */
  readonly isProject: boolean;
  /** The project's own file, or the template: where a finding without a place is reported. */
  readonly file: string;
  /** Reaches nested templates and includes. Absent for an archive, which holds all that it may use. */
  readonly readFile?: ReadFile | undefined;
  readonly findings: readonly Finding[];
}

function bundleOf(path: string, raw: readonly RawFile[], pipeline: boolean): Opened {
  const folder = posix.normalize(path).replace(/\/$/, '');
  const read = readFiles(raw.map(({ name, bytes }) => ({ name: `${folder}/${name}`, bytes })));
  const { template, extras, findings } = sortFiles(read.files);
  const isBundle = extras.some(({ name }) => isManifestName(name));
  const noManifest = error(
    'bundle-manifest',
    'This is not a Proton bundle: it has no infrastructure folder with a manifest.yaml.',
  );
  reportOrStop(
    [...findings, ...(template && isBundle ? [] : [...read.findings, ...(findings.length > 0 ? [] : [noManifest])])],
    path,
  );
  const all = template ? [template, ...extras] : [];
  const chosen = pipeline
    ? all.find(
        (file) =>
          isPipelineTemplate(file) && !isManifestName(file.name) && !file.name.endsWith('stack-parameters.jinja'),
      )
    : template;
  if (!chosen) throw failure(`The bundle has no ${pipeline ? 'pipeline ' : ''}template.`, path);
  const project = projectOf(newRecipe(chosen, { extras: all.filter((file) => file !== chosen) }));
  return { project, isProject: false, file: chosen.name, findings: [] };
}

export async function openInput(path: string, pipeline = false): Promise<Opened> {
  const name = displayName(path);
  if (path !== '-' && isFolder(path)) return { ...bundleOf(name, readFolder(path), pipeline), readFile: diskReader() };
  const bytes = await readBytes(path, LIMITS.unpackedBytes);
  if (isArchive(bytes)) return bundleOf(name, unpackArchive({ name, bytes }), pipeline);
  const project = projectOf(newRecipe(decodeFile(name, bytes)));
  return { project, isProject: false, file: name, readFile: diskReader(), findings: [] };
}
