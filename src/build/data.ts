// Supplies AWS's data and the WebAssembly modules to the site, its workers, the command and the tests. The files are copied beside the
// bundles and read on demand, so no bundler has to parse them and all the workers share one copy.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync } from 'node:fs';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Plugin, PluginOption } from 'vite';
import { serviceFile, TRAITS_FILE, type ResourceType } from '../engine/resource-types/model.ts';
import { iamFiles, iamVersions } from './iam.ts';
import { boundedJinjaModule } from './jinja.ts';
import { resourceTypes } from './resource-schemas.ts';
import { typeTraits } from './type-traits.ts';
import { samFiles } from './sam.ts';
import { boundedValidatorModule, validatorPlugin } from './validator.ts';

const inPackage = (name: string, file: string): string =>
  join(dirname(createRequire(import.meta.url).resolve(`${name}/package.json`)), file);
const versionOf = (name: string): string =>
  (JSON.parse(readFileSync(inPackage(name, 'package.json'), 'utf8')) as { version: string }).version;
const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const VALIDATOR = '@aws/cloudformation-validate';
const versions = { schemas: versionOf('@aws-cdk/aws-service-spec'), validator: versionOf(VALIDATOR) };

const GENERATOR = [
  'data.ts',
  'resource-schemas.ts',
  'access-types.ts',
  'known-words.ts',
  '../engine/resource-types/words.ts',
  'interruptions.ts',
  'provider-facts.ts',
  'replacement.ts',
  'stateful-types.ts',
  'type-traits.ts',
  'jinja.ts',
  'bounded-memory.ts',
  '../engine/checks/limits.ts',
  'iam.ts',
  'sam.ts',
  '../engine/resource-types/model.ts',
  '../engine/resource-types/iam-model.ts',
];
const fingerprint = createHash('sha256')
  .update(
    JSON.stringify([
      versions,
      versionOf('minijinja-js'),
      iamVersions(),
      GENERATOR.map((file) => readFileSync(here(file), 'utf8')),
    ]),
  )
  .digest('hex');
/** Named for its content, so that it can be reused between builds and cached for ever by browsers. */
const FOLDER = `data-${fingerprint.slice(0, 8)}`;
const BUNDLED = `assets/${FOLDER}`;

function generatedFolder(): string {
  const folder = here(`../../.generated/${FOLDER}`);
  if (existsSync(folder)) return folder;
  mkdirSync(dirname(folder), { recursive: true });
  // Filled aside and then renamed, because a build and a test run may both get here.
  const draft = mkdtempSync(`${folder}-`);
  const data = join(draft, 'data');
  mkdirSync(data);
  const types = resourceTypes();
  const services = new Map<string, Record<string, ResourceType>>();
  for (const type of types) {
    const file = serviceFile(type.typeName);
    services.set(file, { ...services.get(file), [type.typeName]: type });
  }
  for (const [file, service] of services) writeFileSync(join(data, file), JSON.stringify(service));
  writeFileSync(join(data, TRAITS_FILE), JSON.stringify(typeTraits(types)));
  for (const [file, text] of [...iamFiles(), ...samFiles()]) writeFileSync(join(data, file), text);
  writeFileSync(join(data, 'validator.wasm'), boundedValidatorModule());
  writeFileSync(join(data, 'jinja.wasm'), boundedJinjaModule());
  writeFileSync(join(draft, 'names.json'), JSON.stringify(types.map((type) => type.typeName).sort()));
  if (existsSync(folder)) rmSync(draft, { recursive: true });
  else renameSync(draft, folder);
  return folder;
}

/** Stands for the way from a chunk to the data, which is known only once the chunk has its name. */
const WAY_TO_DATA = '__AWS_DATA_FOLDER__';

const READ_IN_NODE = `
import { readFile } from 'node:fs/promises';
export const readData = (file) => readFile(urlOf(file));`;

const READ_IN_BROWSER = `
export async function readData(file) {
  const response = await fetch(urlOf(file));
  if (!response.ok) throw new Error(file + ' could not be loaded (HTTP ' + response.status + ').');
  return new Uint8Array(await response.arrayBuffer());
}`;

function dataModule(inNode: boolean, isBundled: boolean): string {
  const folder = generatedFolder();
  const { href, pathname } = pathToFileURL(join(folder, 'data'));
  const base = isBundled ? WAY_TO_DATA : inNode ? href : `/@fs${pathname}`;
  return `${inNode ? READ_IN_NODE : READ_IN_BROWSER}
const moduleUrl = import.meta.url;
const urlOf = (file) => new URL(${JSON.stringify(`${base}/`)} + file, moduleUrl);
export const versions = ${JSON.stringify(versions)};
export const typeNames = ${readFileSync(join(folder, 'names.json'), 'utf8')};`;
}

/** The command reads the site's copy of the data. */
const isCommand = ({ config }: { config: { consumer: string } }): boolean => config.consumer === 'server';

export function dataPlugins(): PluginOption[] {
  const plugin: Plugin = {
    name: 'data',
    resolveId: { filter: { id: /^virtual:data$/ }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: /virtual:data$/ },
      handler() {
        const { config, mode } = this.environment;
        return dataModule(config.consumer === 'server', mode === 'build');
      },
    },
    renderChunk(code, { fileName }) {
      return code.includes(WAY_TO_DATA)
        ? code.replace(
            WAY_TO_DATA,
            posix.relative(posix.dirname(fileName), isCommand(this.environment) ? `../site/${BUNDLED}` : BUNDLED),
          )
        : null;
    },
    writeBundle({ dir }) {
      if (dir && !isCommand(this.environment))
        cpSync(join(generatedFolder(), 'data'), join(dir, BUNDLED), { recursive: true });
    },
  };
  return [plugin, validatorPlugin()];
}
