// One side of the comparison: a resolved template, with its nested stacks resolved inside it.
import { withoutAnchors } from '../document/anchors.ts';
import { withSteps } from '../document/edit.ts';
import { callNode } from '../document/functions.ts';
import { parseDocument, type Document } from '../document/parse.ts';
import { own } from '../document/plain.ts';
import { error, isError, warning, type Finding } from '../document/problem.ts';
import { child, entriesOf, keySpan, nodeAt, stringNode, type Node, type SourceFile } from '../document/tree.ts';
import { readParameter } from '../parameters/parameter.ts';
import type { Change } from '../patch/change.ts';
import type { ResolveOptions, Resolution, ResourceOutcome, StackInputs } from '../resolve/model.ts';
import { Resolver } from '../resolve/resolver.ts';
import { isSecret } from '../resolve/context.ts';
import { fileNameOf, matchChild, wantedPath } from './match-child.ts';
import type { NestedStack } from '../impact/model.ts';
import { piecesOf } from '../resolve/normal-form.ts';
import { inDependencyOrder } from '../resolve/order.ts';
import { liveUsesOf, type Conditions } from '../resolve/uses.ts';

const STACK_TYPE = 'AWS::CloudFormation::Stack';

/** What CloudFormation takes in one operation. It also bounds templates that nest each other many times over. */
const MAX_NESTED_RESOURCES = 2500;

export interface StackSource {
  readonly file: string;
  /** Patched, and without anchors. */
  readonly template: Node;
  /** What the patches did. */
  readonly changes: readonly Change[];
  readonly inputs: StackInputs;
}

export interface ChildFiles {
  readonly files: readonly SourceFile[];
  /** File names chosen by hand, by the stack's id. */
  readonly matches: Readonly<Record<string, string>>;
}

export interface Resource extends ResourceOutcome {
  readonly resolved: Node;
}

export interface Stack extends StackSource {
  /** Goes before each logical id: empty, or `Network/`. */
  readonly prefix: string;
  readonly resolution: Resolution;
  readonly conditions: Conditions;
  /** The parameters that the parent stack gives a value. */
  readonly passed: ReadonlySet<string>;
  readonly outcomes: ReadonlyMap<string, ResourceOutcome>;
  /** Without those that are switched off. */
  readonly resources: ReadonlyMap<string, Resource>;
  readonly children: ReadonlyMap<string, NestedStack & { readonly stack?: Stack }>;
}

export const withDescendants = (stack: Stack): Stack[] => [
  stack,
  ...Array.from(stack.children.values()).flatMap((nested) => (nested.stack ? withDescendants(nested.stack) : [])),
];

/** A value that can cross into another stack, where the names in a call would mean something else. */
function literalOf(node: Node | undefined): Node | undefined {
  const pieces = node ? piecesOf(node) : [];
  if (!node || !pieces.every((piece) => typeof piece === 'string')) return undefined;
  const secrecy = isSecret(node) ? [{ kind: 'field', name: '', detail: '', secret: true } as const] : [];
  return withSteps(stringNode(pieces.join('')), secrecy);
}

function parameterFindings(id: string, resource: Node, template: Node, file: string): Finding[] {
  const given = nodeAt(resource, ['Properties', 'Parameters']);
  const declared = entriesOf(child(template, 'Parameters'));
  if ([...entriesOf(given).keys()].some((key) => key.startsWith('Fn::'))) return [];
  const unknown = [...entriesOf(given).keys()].filter((name) => !declared.has(name));
  const missing = [...declared].filter(([name, node]) => !child(given, name) && !child(node, 'Default'));
  return [
    ...unknown.map((name) =>
      warning('nested-parameter', `${id} passes "${name}", which ${file} does not declare.`, keySpan(given, name)),
    ),
    ...missing.map(([name]) =>
      warning(
        'nested-parameter',
        `${id} passes no value for "${name}", which ${file} needs.`,
        keySpan(resource, 'Type'),
      ),
    ),
  ];
}

interface Loading extends ChildFiles {
  readonly findings: Finding[];
  readonly resolvers: Map<string, Resolver>;
  readonly revealSecrets: boolean;
  room: number;
}

/** Remembers parsed children and a resolver per stack, for as long as they stay in use. */
export class StackLoader {
  private resolvers = new Map<string, Resolver>();
  private readonly documents = new Map<string, { text: string; document: Document; root: Node | undefined }>();

  /** With `revealSecrets`, the trees are for comparing and must never be printed. */
  load(source: StackSource, children: ChildFiles, revealSecrets = true): { stack: Stack; findings: Finding[] } {
    const loading: Loading = {
      ...children,
      findings: [],
      resolvers: new Map(),
      revealSecrets,
      room: MAX_NESTED_RESOURCES,
    };
    const stack = this.resolve(source, '', [source.file], undefined, loading);
    this.resolvers = loading.resolvers;
    const names = new Set(children.files.map((file) => file.name));
    for (const name of this.documents.keys()) if (!names.has(name)) this.documents.delete(name);
    return { stack, findings: loading.findings };
  }

  documentOf(file: string): Document | undefined {
    return this.documents.get(file)?.document;
  }

  private resolve(
    source: StackSource,
    prefix: string,
    lineage: readonly string[],
    passedParameters: ResolveOptions['passedParameters'],
    loading: Loading,
  ): Stack {
    const resolver = this.resolvers.get(prefix) ?? new Resolver();
    loading.resolvers.set(prefix, resolver);
    const attributes = new Map<string, Node>();
    let attributesUsed = 0;
    const resolve = (): Resolution => {
      attributesUsed = attributes.size;
      const options = { revealSecrets: loading.revealSecrets, passedParameters, attributes: new Map(attributes) };
      return resolver.resolve(source.template, source.inputs, options);
    };
    let resolution = resolve();
    const conditions = new Map(resolution.conditions.map(({ name, value }) => [name, value]));
    const live = resolution.resources.filter(({ state }) => state !== 'left-out');
    const stacks = new Map(live.filter(({ type }) => type === STACK_TYPE).map(({ id, node }) => [id, node]));
    const needs = (id: string): string[] => liveUsesOf(stacks.get(id), conditions).map(({ name }) => name);
    const resolvedOf = (id: string): Node | undefined => nodeAt(resolution.root, ['Resources', id]);
    loading.room -= Math.max(1, live.length);

    const children = new Map<string, NestedStack & { stack?: Stack }>();
    for (const id of inDependencyOrder(stacks.keys(), needs)) {
      if (attributes.size > attributesUsed && needs(id).some((name) => stacks.has(name))) resolution = resolve();
      const resource = resolvedOf(id);
      if (!resource) continue;
      const nested = this.nest(source, prefix + id, resource, lineage, loading);
      children.set(id, nested);
      for (const [name, output] of entriesOf(child(nested.stack?.resolution.root, 'Outputs'))) {
        const value = literalOf(child(output, 'Value'));
        if (value) attributes.set(`${id}.Outputs.${name}`, value);
      }
    }
    if (attributes.size > attributesUsed) resolution = resolve();
    for (const finding of resolution.findings) if (isError(finding)) loading.findings.push(finding);
    const resources = new Map(live.map((item) => [item.id, { ...item, resolved: resolvedOf(item.id) ?? item.node }]));
    const outcomes = new Map(resolution.resources.map((outcome) => [outcome.id, outcome]));
    const passed = new Set(passedParameters?.keys());
    return { ...source, prefix, resolution, conditions, passed, outcomes, resources, children };
  }

  private nest(
    parent: StackSource,
    id: string,
    resource: Node,
    lineage: readonly string[],
    loading: Loading,
  ): NestedStack & { stack?: Stack } {
    const url = nodeAt(resource, ['Properties', 'TemplateURL']);
    const wanted = wantedPath(url);
    const names = loading.files.map(({ name }) => name);
    const chosen = own(loading.matches, id);
    const matches =
      chosen !== undefined && names.includes(chosen)
        ? [chosen]
        : matchChild(wanted, parent.file, new Set([...names, ...lineage]));
    const [file] = matches;
    const skipped = (notChecked: string): NestedStack => ({
      id,
      wanted,
      file: matches[1] ? undefined : file,
      notChecked,
    });
    if (file === undefined)
      return skipped(wanted ? `"${fileNameOf(wanted)}" was not found.` : 'Its TemplateURL has no known file name.');
    if (matches.length > 1) return skipped(`Several files fit: ${matches.join(', ')}.`);
    if (lineage.includes(file)) {
      const message = `Nested stacks form a cycle: ${[...lineage.slice(lineage.indexOf(file)), file].join(' → ')}.`;
      loading.findings.push(error('nested-cycle', message, keySpan(child(resource, 'Properties'), 'TemplateURL')));
      return skipped(message);
    }
    if (loading.room <= 0) return skipped('The stacks hold more than the limit of 2,500 resources.');
    const template = this.read(file, loading);
    if (!template) return skipped(`"${file}" cannot be read as a template.`);

    loading.findings.push(...parameterFindings(id, resource, template, file));
    const given = nodeAt(resource, ['Properties', 'Parameters']);
    const isOpaque = [...entriesOf(given).keys()].some((key) => key.startsWith('Fn::'));
    const passed = new Map<string, Node>();
    for (const name of entriesOf(child(template, 'Parameters')).keys()) {
      // What only AWS knows stays a `Ref` to the child's own parameter, and must not fall back to its default.
      if (isOpaque || child(given, name))
        passed.set(name, literalOf(child(given, name)) ?? callNode('Ref', stringNode(name), true));
    }
    const inputs = { ...parent.inputs, values: {}, stackName: '' };
    const stack = this.resolve({ file, template, changes: [], inputs }, `${id}/`, [...lineage, file], passed, loading);
    return { id, wanted, file, stack };
  }

  private read(name: string, { files, findings }: Loading): Node | undefined {
    const text = files.find((file) => file.name === name)?.text ?? '';
    let known = this.documents.get(name);
    if (known?.text !== text) {
      const document = parseDocument({ name, text });
      const root = document.root && child(document.root, 'Resources') && withoutAnchors(document.root);
      this.documents.set(name, (known = { text, document, root }));
    }
    findings.push(...known.document.findings.filter(isError));
    return known.root;
  }
}

/** The text that a parameter takes from the form or its default. */
export function fieldOf({ template, inputs }: StackSource, id: string) {
  const node = nodeAt(template, ['Parameters', id]);
  if (!node) return undefined;
  const parameter = readParameter(id, node);
  return { parameter, text: own(inputs.values, id) ?? parameter.default };
}
