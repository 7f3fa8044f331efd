// A Sceptre project: each file under `config/` is a stack, and its first folder there is its environment.
import { didYouMean } from '../../../base/close-match.ts';
import { baseName, folderOf, joinPath, stepsOf } from '../../../base/paths.ts';
import { excerpt } from '../../../base/text.ts';
import { parsedOnce } from '../../../document/parse/parsed-once.ts';
import { dialectOf } from '../../../document/tree/dialect.ts';
import { customTag, isJsonObject, type JsonObject } from '../../../document/tree/plain.ts';
import { isNull, textOf } from '../../../document/tree/scalars.ts';
import {
  child,
  entriesOf,
  itemsOf,
  keySpan,
  type Node,
  type SourceFile,
  type Span,
} from '../../../document/tree/tree.ts';
import type { ReadFile } from '../../../expand/file-finder.ts';
import { error, type Finding } from '../../../findings/problem.ts';
import { parseValues } from '../../../parameters/files/parse-values.ts';
import { includesOf } from '../../../sources/jinja/includes.ts';
import { holdsUnknown } from '../../../sources/jinja/unknowns.ts';
import { whyUnread } from '../../../sources/unread.ts';
import { declaredIn, type ImportedSet } from '../../import-values.ts';
import type { ReadStack } from '../../read-stack.ts';
import { DEFAULT_ENVIRONMENT, newRecipe } from '../../recipe.ts';
import { asId, deployed, environmentOf, gathered, sceptreFolderOf } from '../deployed.ts';
import type { Reader } from '../formats.ts';
import { ConfigReader, dataOf, type Config } from './config.ts';
import { argumentOf, Resolvers, sentText } from './resolvers.ts';
import { inputsFor, templateOf } from './template.ts';

interface Member extends Config {
  /** From `config/`, with its extension. */
  readonly path: string;
  readonly template: SourceFile;
  readonly stackName: string | undefined;
  readonly region: string | undefined;
}

const AT_RUN_TIME = "Sceptre's variables";

function stackNameOf({ keys }: Config, path: string): string | undefined {
  const code = sentText(keys.get('project_code'));
  if (keys.has('stack_name')) return sentText(keys.get('stack_name'));
  return code && `${code}-${path.replace(/\.yaml$/, '').replaceAll('/', '-')}`;
}

/** Stacks see each other within an environment, so one ends where the credentials change. */
function groupOf({ path }: Member, members: readonly Member[]): string {
  const credentials = ({ keys }: Member): string =>
    ['profile', 'sceptre_role', 'iam_role'].map((key) => textOf(keys.get(key))).join();
  const steps = stepsOf(folderOf(path));
  const groups = steps.map((_, at) => `${steps.slice(0, at + 1).join('/')}/`);
  const isUniform = (group: string): boolean =>
    new Set(members.filter((one) => one.path.startsWith(group)).map(credentials)).size === 1;
  return groups.find(isUniform) ?? folderOf(path);
}

class SceptreProject {
  readonly faults: Finding[] = [];
  readonly members: Member[] = [];
  /** Of every stack's file, whether it is launched or not. */
  private readonly paths: readonly string[];
  private readonly folder: string;
  private readonly readFile: ReadFile;

  constructor(folder: string, paths: readonly string[], readFile: ReadFile) {
    this.folder = folder;
    this.paths = paths;
    this.readFile = readFile;
  }

  async stackOf(member: Member): Promise<ReadStack> {
    const { keys, template, path, region, stackName } = member;
    for (const item of itemsOf(keys.get('dependencies'))) await this.needs(sentText(item), item.source);
    const resolvers = new Resolvers(keys, this.folder, this.readFile);
    const [userData, tags] = await Promise.all(
      ['sceptre_user_data', 'stack_tags'].map(async (key) => {
        const node = keys.get(key);
        return node && resolvers.resolved(node);
      }),
    );
    const isJinja = template.name.endsWith('.j2') && !whyUnread(template);
    const includes = isJinja
      ? [...(await includesOf(template, this.readFile)).values()].filter((file) => file !== undefined)
      : [];
    const known = Array.from(entriesOf(tags)).flatMap(([key, node]) =>
      sentText(node) === undefined ? [] : [[key, sentText(node) ?? ''] as const],
    );
    const inputs = isJinja ? inputsFor([template, ...includes], userData) : {};
    const given = await this.valuesOf(member, resolvers, inputs, includes);
    const spans = new Map([
      ...(given.spans ?? []),
      ['AWS::Region', keys.get('region')?.source],
      ['AWS::StackName', keys.get('stack_name')?.source],
    ]);
    const group = groupOf(member, this.members);
    const set = { ...given, spans, region, stackName, inputs, tags: Object.fromEntries(known) };
    const environment = await environmentOf(template, group.slice(0, -1) || DEFAULT_ENVIRONMENT.name, set);
    const short = path.slice(group.length);
    const hasOtherTemplate = this.members.some(
      (other) => other.path.endsWith(`/${short}`) && other.template.name !== template.name,
    );
    const id = asId((hasOtherTemplate ? path : short).replace(/\.yaml$/, ''));
    return deployed(template, { id, environments: [environment], ...(isJinja && { source: 'jinja' }) }, includes);
  }

  private async valuesOf(
    member: Member,
    resolvers: Resolvers,
    inputs: JsonObject,
    extras: readonly SourceFile[],
  ): Promise<ImportedSet> {
    const { keys, template, isGuess } = member;
    const section = keys.get('parameters');
    const [values, deferred] = [new Map<string, string>(), new Map<string, string>()];
    const spans = new Map<string, Span | undefined>();
    for (const [id, written] of entriesOf(section)) {
      const node = await resolvers.resolved(written);
      const text = sentText(node);
      spans.set(id, section?.source ? keySpan(section, id) : written.source);
      const message = `Sceptre cannot send "${excerpt(id)}" without a value. Write "" for an empty one.`;
      if (isNull(written) && !customTag(written)) this.faults.push(error('project', message, spans.get(id)));
      if (text !== undefined) values.set(id, text);
      else if (node) deferred.set(id, await this.sourceOf(node));
    }
    if (isGuess || (section && (section.kind !== 'map' || customTag(section)) && !isNull(section))) {
      const source = extras.length + Object.keys(inputs).length > 0 ? 'jinja' : undefined;
      for (const { id } of await declaredIn(
        newRecipe(template, { source, extras, environment: { ...DEFAULT_ENVIRONMENT, inputs } }),
      ))
        if (!values.has(id) && !deferred.has(id)) deferred.set(id, AT_RUN_TIME);
    }
    return {
      values: Object.fromEntries(values),
      deferred: Object.fromEntries(deferred),
      spans,
    };
  }

  /** Only an output is named in full, because another resolver's argument may be secret. */
  private async sourceOf(node: Node): Promise<string> {
    const tag = customTag(node) ?? itemsOf(node).map(customTag).find(Boolean);
    const [, stack, key] = /^(\S+)::(\w+)$/.exec(sentText(argumentOf(node))?.trim() ?? '') ?? [];
    if (stack === undefined || key === undefined) return tag ?? AT_RUN_TIME;
    if (tag === '!stack_output_external') return `output:${stack}/${key}`;
    if (tag !== '!stack_output') return tag ?? AT_RUN_TIME;
    const other = await this.needs(stack, node.source);
    const { root } = other && /\.(?:ya?ml|json|template)$/.test(other.template.name) ? parsedOnce(other.template) : {};
    const outputs = [...entriesOf(child(root, 'Outputs')).keys()];
    if (
      child(root, 'Resources') &&
      !outputs.includes(key) &&
      outputs.every((name) => /^\w+$/.test(name)) &&
      !holdsMacro(root)
    )
      this.faults.push(error('project', `${stack} has no output "${key}".${didYouMean(key, outputs)}`, node.source));
    return other?.stackName ? `output:${other.stackName}/${key}` : tag;
  }

  private async needs(path: string | undefined, span: Span | undefined): Promise<Member | undefined> {
    if (path === undefined || holdsUnknown(path)) return undefined;
    const named = [path, `${path}.yaml`].find((one) => this.paths.includes(one));
    // The project file may have excluded it.
    if (named === undefined && !(await this.readFile(joinPath(`${this.folder}config/`, path))))
      this.faults.push(
        error('project', `The project has no stack "${excerpt(path, 200)}".${didYouMean(path, this.paths)}`, span),
      );
    return this.members.find((one) => one.path === named);
  }
}

const holdsMacro = (root: Node | undefined): boolean => root !== undefined && dialectOf(root).macro;

/** A file gives variables if the configuration reads one of its keys. A later file wins. */
function varsIn(candidates: readonly SourceFile[], configs: readonly SourceFile[]) {
  const isRead = (key: string): boolean =>
    configs.some(({ text }) => [`var.${key}`, `var["${key}`, `var['${key}`].some((read) => text.includes(read)));
  const used = candidates.flatMap((file) => {
    const { root } = parseValues(file);
    const data = root && dataOf(root);
    return isJsonObject(data) && Object.keys(data).some(isRead) ? { name: file.name, data } : [];
  });
  return {
    vars: Object.fromEntries(used.flatMap(({ data }) => Object.entries(data))),
    usedVars: used.map(({ name }) => name),
  };
}

export const read: Reader = async (index, readFile, _, { list, remote, vars: candidates }) => {
  const folder = sceptreFolderOf(index.name);
  const top = `${folder}config/`;
  const listing = await list(top);
  const configs = listing.files
    .filter(({ name }) => name.endsWith('.yaml'))
    .toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const files = configs.filter(({ name }) => !baseName(name).startsWith('config.'));
  const { vars, usedVars } = varsIn(candidates, configs);
  const reader = new ConfigReader(top, vars, readFile);
  const paths = files.map(({ name }) => name.slice(top.length));
  const project = new SceptreProject(folder, paths, readFile);
  const skipped = [];
  for (const file of files) {
    const [config, path] = [await reader.ofStack(file), file.name.slice(top.length)];
    const off = ['ignore', 'obsolete'].find((key) => sentText(config.keys.get(key)) === 'true');
    if (off) skipped.push({ file: file.name, reason: `Sceptre does not launch it: it has "${off}".` });
    if (off) continue;
    const { template, fault } = await templateOf(config, file.name, folder, readFile, remote);
    if (fault) project.faults.push(fault);
    project.members.push({
      ...config,
      path,
      template,
      stackName: stackNameOf(config, path),
      region: sentText(config.keys.get('region')),
    });
  }
  const stacks: ReadStack[] = [];
  for (const member of project.members) stacks.push(await project.stackOf(member));
  const covered = new Set(configs.map(({ name }) => name));
  return {
    stacks: gathered(stacks),
    findings: [],
    faults: project.faults,
    skipped,
    usedVars,
    covers: (name) => covered.has(name),
  };
};
