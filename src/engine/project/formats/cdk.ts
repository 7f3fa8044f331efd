// A CDK cloud assembly (`cdk.out`) as a project. A stage is an environment, and its stacks go by their paths.
import { baseName, folderOf, joinPath } from '../../base/paths.ts';
import { excerpt } from '../../base/text.ts';
import { LIMITS } from '../../document/limits.ts';
import { parseDocument } from '../../document/parse/parse.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { child, entriesOf, nodeAt, type Node, type SourceFile } from '../../document/tree/tree.ts';
import { wantedPath, type ReadFile } from '../../expand/file-finder.ts';
import { spanIn } from '../../findings/locate.ts';
import { error, isError, warning, type Finding } from '../../findings/problem.ts';
import type { Values } from '../../model/environment.ts';
import { isWellFormed } from '../../parameters/stack-settings.ts';
import { typeNameOf } from '../../resource-types/resources.ts';
import { freeName } from '../file-names.ts';
import { withImported } from '../import-values.ts';
import { tooManyDeployments } from '../opened.ts';
import { readStack, type ReadStack } from '../read-stack.ts';
import { DEFAULT_ENVIRONMENT } from '../recipe.ts';
import { constructMessages, missingLookUps, violations } from './cdk-messages.ts';
import type { Reading } from './formats.ts';

interface Artifact {
  readonly id: string;
  readonly node: Node;
  readonly folder: string;
  readonly stage: string;
}

const DEPLOY_NOTHING = ['none', 'cdk:tree', 'cdk:feature-flag-report'];

const property = (artifact: Node, name: string): Node | undefined => nodeAt(artifact, ['properties', name]);

const textsOf = (map: Node | undefined): Values =>
  Object.fromEntries(Array.from(entriesOf(map), ([key, value]) => [key, textOf(value) ?? '']));

class AssemblyReader {
  readonly artifacts: Artifact[] = [];
  readonly findings: Finding[] = [];
  /** The file that each asset is uploaded from, by its stage's folder and the last step of its key. */
  private readonly assets = new Map<string, string>();
  private readonly readFile: ReadFile;

  constructor(readFile: ReadFile) {
    this.readFile = readFile;
  }

  rootOf(file: SourceFile | undefined): Node | undefined {
    const document = file && parseDocument(file);
    this.findings.push(...(document?.findings.filter(isError) ?? []));
    return document?.root;
  }

  private async named(path: string, node: Node): Promise<SourceFile | undefined> {
    const file = await this.readFile(path);
    if (!file) this.findings.push(error('project', `The cloud assembly lacks ${excerpt(path, 200)}.`, node.source));
    return file;
  }

  async addStages(manifest: SourceFile): Promise<void> {
    const stages = new Map([[manifest.name, { file: manifest, stage: DEFAULT_ENVIRONMENT.name }]]);
    for (const { file, stage } of stages.values()) {
      const [root, folder] = [this.rootOf(file), folderOf(file.name)];
      this.findings.push(...missingLookUps(root));
      for (const [id, node] of entriesOf(child(root, 'artifacts'))) {
        const type = textOf(child(node, 'type')) ?? '';
        const more = textOf(child(node, 'additionalMetadataFile'));
        const beside = more === undefined ? undefined : this.rootOf(await this.named(joinPath(folder, more), node));
        this.findings.push(...[child(node, 'metadata'), beside].flatMap(constructMessages));
        if (type === 'aws:cloudformation:stack') this.artifacts.push({ id, node, folder, stage });
        else if (type === 'cdk:asset-manifest') await this.addAssets(folder, textOf(property(node, 'file')) ?? '');
        else if (type === 'cdk:cloud-assembly') {
          const directory = textOf(property(node, 'directoryName')) ?? id;
          const nested = await this.named(joinPath(folder, `${directory}/manifest.json`), node);
          const name = textOf(property(node, 'displayName')) ?? id;
          if (nested && !stages.has(nested.name)) stages.set(nested.name, { file: nested, stage: name });
        } else if (!DEPLOY_NOTHING.includes(type)) {
          const message = `${excerpt(id)} has the unknown type "${excerpt(type)}", and was not read.`;
          this.findings.push(warning('project', message, node.source));
        }
      }
    }
  }

  private async addAssets(folder: string, name: string): Promise<void> {
    const root = this.rootOf(await this.readFile(joinPath(folder, name)));
    for (const asset of entriesOf(child(root, 'files')).values())
      for (const destination of entriesOf(child(asset, 'destinations')).values()) {
        const key = baseName(textOf(child(destination, 'objectKey')) ?? '');
        this.assets.set(folder + key, textOf(nodeAt(asset, ['source', 'path'])) ?? '');
      }
  }

  /** The nested templates that only the assets name, by the path of their logical ids. */
  private async childrenOf(template: string, folder: string): Promise<Record<string, string>> {
    const children: [string, string][] = [];
    const parents = [{ prefix: '', lineage: [template] }];
    for (const { prefix, lineage } of parents) {
      const file = await this.readFile(joinPath(folder, lineage.at(-1) ?? ''));
      if (!file?.text.includes('AWS::CloudFormation::Stack') || parents.length > LIMITS.nestedResources) continue;
      for (const [id, resource] of entriesOf(child(parseDocument(file).root, 'Resources'))) {
        if (typeNameOf(resource) !== 'AWS::CloudFormation::Stack') continue;
        const noted = textOf(nodeAt(resource, ['Metadata', 'aws:asset:path']));
        const path =
          noted ?? this.assets.get(folder + baseName(wantedPath(nodeAt(resource, ['Properties', 'TemplateURL']))));
        if (!path || lineage.includes(path) || !(await this.readFile(joinPath(folder, path)))) continue;
        if (noted === undefined) children.push([prefix + id, path]);
        parents.push({ prefix: `${prefix}${id}/`, lineage: [...lineage, path] });
      }
    }
    return Object.fromEntries(children);
  }

  async stackOf({ id, node, folder, stage }: Artifact, earlier: readonly ReadStack[]): Promise<ReadStack> {
    const template = textOf(property(node, 'templateFile')) ?? `${id}.template.json`;
    // Newer versions add the stack's name in brackets.
    const path = textOf(child(node, 'displayName'))?.replace(/ \(.*\)$/, '') ?? id;
    const taken = earlier.map(({ stack }) => stack.id);
    const children = await this.childrenOf(template, folder);
    const written = { id: freeName(path.replaceAll(/[^\w./-]+/g, '-'), taken), template, children };
    const found = await readStack(written, undefined, folder, this.readFile);
    // A stack for any account or region has "unknown-account" and "unknown-region".
    const [account, region] = (textOf(child(node, 'environment')) ?? '').split('/').slice(2);
    const environment = withImported(
      { ...DEFAULT_ENVIRONMENT, name: stage },
      {
        values: textsOf(property(node, 'parameters')),
        tags: textsOf(property(node, 'tags')),
        account: isWellFormed('account', account) ? account : '',
        region: isWellFormed('region', region) ? region : '',
        stackName: textOf(property(node, 'stackName')) ?? id,
      },
    );
    const findings = found.findings.map((finding) => ({ ...finding, span: finding.span ?? node.source }));
    return { ...found, findings, stack: { ...found.stack, environments: [environment] } };
  }
}

export async function read(manifest: SourceFile, readFile: ReadFile): Promise<Reading> {
  const reader = new AssemblyReader(readFile);
  const { artifacts, findings } = reader;
  const folder = folderOf(manifest.name);
  await reader.addStages(manifest);
  // The report may repeat the constructs' messages.
  const said = new Set(findings.map(({ message }) => message));
  const report = reader.rootOf(await readFile(joinPath(folder, 'validation-report.json')));
  findings.push(...violations(report).filter(({ message }) => !said.has(message)));
  if (artifacts.length === 0 && !findings.some(isError))
    findings.push(error('project', 'This cloud assembly holds no stack.', spanIn(manifest)));
  const refusal = tooManyDeployments(artifacts.length);
  const stacks: ReadStack[] = [];
  for (const artifact of refusal.length > 0 ? [] : artifacts) stacks.push(await reader.stackOf(artifact, stacks));
  return { stacks, findings: [...findings, ...refusal], covers: (name) => name.startsWith(folder) };
}
