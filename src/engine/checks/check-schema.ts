// Each resolved resource against its type's schema.
import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { FN } from '../document/functions.ts';
import { own, toPlain, type Json } from '../document/plain.ts';
import { didYouMean, excerpt, nearest, type NotChecked } from '../document/problem.ts';
import { isNull } from '../document/scalars.ts';
import { child, entriesOf, type Node, type Path } from '../document/tree.ts';
import { shown } from '../resolve/context.ts';
import { choiceOf, usesOf } from '../resolve/uses.ts';
import { loadTypes, typeNames } from '../resource-types/catalog.ts';
import type { ResourceType, Schema } from '../resource-types/model.ts';
import { isCustom, typeNameOf } from '../resource-types/resources.ts';
import { checkReferences } from './check-references.ts';
import type { CheckReport, PathFinding, CheckInput } from './model.ts';
import { isOpen, placeAt, plainEntries } from './walk.ts';

const ajv = new Ajv({
  strict: false,
  allErrors: true,
  coerceTypes: true,
  verbose: true,
  meta: false,
  validateSchema: false,
  ownProperties: true,
  inlineRefs: false,
  code: { optimize: false },
});
const validators = new WeakMap<ResourceType, ValidateFunction>();

/** `aws cloudformation package` uploads a local path in these, and writes what the schema asks for. */
const PACKAGED = /^(?:Code|Content|BodyS3Location|DefinitionS3Location|SourceBundle)$/;
const FROM_REGISTRY = /^(?!AWS::)\w+::\w+::\w+|::MODULE$/i;
const NOUNS = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map',
};

/** The value with one side of each undecided `If` taken. */
const taken = (node: Node | undefined, side: number): Node | undefined =>
  choiceOf(node) ? taken(choiceOf(node)?.branches[side], side) : node;

function dataOf(written: Node, side: number): Json {
  const node = taken(written, side);
  if (!node || isOpen(node)) return null;
  if (node.kind === 'list') return node.items.map((item) => dataOf(item, side));
  return node.kind === 'map'
    ? Object.fromEntries(Array.from(node.entries, ([key, value]) => [key, dataOf(value, side)]))
    : toPlain(node);
}

/** Where an error of ajv lies in the tree, unless that is at or inside something open. */
function follow(
  properties: Node | undefined,
  pointer: string,
  side: number,
): { path: Path; node: Node | undefined } | undefined {
  const path: (string | number)[] = [];
  let node = properties;
  for (const name of [...pointer.split('/').slice(1), undefined]) {
    for (; choiceOf(node); node = choiceOf(node)?.branches[side]) path.push(FN.If, side + 1);
    if (isOpen(node)) return undefined;
    if (name === undefined) break;
    const step = node?.kind === 'list' ? Number(name) : name.replaceAll('~1', '/').replaceAll('~0', '~');
    path.push(step);
    node = child(node, step);
  }
  return { path, node };
}

function findingOf(
  fault: ErrorObject,
  type: ResourceType,
  path: Path,
  node: Node | undefined,
): (Omit<PathFinding, 'severity'> & Partial<PathFinding>) | undefined {
  const schema = fault.parentSchema as Schema;
  const name = path.findLast((step) => typeof step === 'string' && step !== FN.If) ?? type.typeName;
  const subject = typeof path.at(-1) === 'number' && path.at(-2) !== FN.If ? `An item of ${name}` : name;
  const text = node?.kind === 'scalar' ? node.text : undefined;
  if (fault.keyword === 'required') {
    const missing = String(fault.params['missingProperty']);
    const strangers = [...entriesOf(node).keys()].filter((key) => !own(schema.properties ?? {}, key));
    // A misspelt name is one fault, not two.
    if (strangers.some((key) => nearest(key, Object.keys(schema.properties ?? {})) === missing)) return undefined;
    return { code: 'missing-property', message: `${subject} needs the property ${missing}.`, path, missing };
  }
  if (fault.keyword === 'additionalProperties') {
    const key = String(fault.params['additionalProperty']);
    const names = Object.keys(schema.properties ?? {});
    const message = `${subject} has no property "${excerpt(key)}".${didYouMean(key, names)}`;
    return { code: 'unknown-property', message, path: [...path, key], onKey: true, meant: nearest(key, names) };
  }
  if (fault.keyword === 'enum') {
    const values = (schema.enum ?? []).map(String);
    if (text === undefined || values.includes(text)) return undefined;
    const meant = schema.type === 'string' ? nearest(text, values) : undefined;
    const message = `${subject} cannot be ${shown(node)}. ${meant ? `Did you mean "${meant}"?` : `It is one of ${excerpt(values.join(', '), 200)}.`}`;
    // Many services ignore the case of these.
    return {
      code: 'invalid-enum',
      message,
      path,
      meant,
      severity: meant?.toLowerCase() === text.toLowerCase() ? 'warning' : 'error',
    };
  }
  const isTolerated =
    (schema.type === 'boolean' && /^(?:true|false)$/i.test(text ?? '')) ||
    (text !== undefined && path.length === 1 && PACKAGED.test(String(name)));
  if (fault.keyword !== 'type' || !schema.type || isTolerated) return undefined;
  return { code: 'wrong-type', message: `${subject} must be ${NOUNS[schema.type]}, not ${shown(node)}.`, path };
}

function checkProperties(type: ResourceType, properties: Node | undefined): PathFinding[] {
  const validate = validators.get(type) ?? ajv.compile({ ...type });
  validators.set(type, validate);
  const found = new Map<string, PathFinding>();
  const hasChoices = usesOf(properties).some(({ kind }) => kind === 'condition');
  for (const side of hasChoices ? [0, 1] : [0]) {
    validate(properties && !isNull(properties) ? dataOf(properties, side) : {});
    const faults = validate.errors ?? [];
    // Of a choice of shapes, ajv reports how each one fails, though only one was meant.
    const choices = faults.filter(({ keyword }) => keyword === 'anyOf').map(({ instancePath }) => `${instancePath}/`);
    for (const fault of faults.filter(
      ({ instancePath }) => !choices.some((choice) => `${instancePath}/`.startsWith(choice)),
    )) {
      const at = follow(isNull(properties) ? undefined : properties, fault.instancePath, side);
      const finding = at && findingOf(fault, type, at.path, at.node);
      // SAM fills in required properties from Globals, and its schemas lag behind it.
      if (!finding || (type.transform && !(finding.meant && finding.onKey && finding.path.length === 1))) continue;
      const isSure = !type.transform && !finding.path.includes(FN.If);
      const key = JSON.stringify([finding.path, finding.missing]);
      if (!found.has(key)) found.set(key, { ...finding, severity: isSure ? (finding.severity ?? 'error') : 'warning' });
    }
  }
  return [...found.values()];
}

const checked = new WeakMap<Node, readonly PathFinding[]>();

function checkResource(
  resource: Node,
  type: ResourceType | undefined,
  names: ReadonlySet<string>,
): readonly PathFinding[] {
  const name = typeNameOf(resource);
  const properties = child(resource, 'Properties');
  if (isCustom(name)) {
    const lacksToken = !child(properties, 'ServiceToken') && !(properties && isOpen(properties));
    return lacksToken
      ? [
          {
            severity: 'error',
            code: 'missing-property',
            message: 'A custom resource needs the property ServiceToken.',
            path: ['Properties'],
            missing: 'ServiceToken',
          },
        ]
      : [];
  }
  if (type)
    return (properties?.kind ?? 'map') === 'map' || isNull(properties)
      ? checkProperties(type, properties).map((finding) => ({ ...finding, path: ['Properties', ...finding.path] }))
      : [];
  const hasNoSchema = FROM_REGISTRY.test(name) || /^AWS::(?:Serverless::|CDK::Metadata$)/.test(name);
  if (name === '' || hasNoSchema || child(resource, 'Type')?.tag) return [];
  // The prefix that all names share must not count as likeness.
  const short = nearest(
    name.replace(/^AWS::/i, ''),
    Array.from(names, (other) => other.replace(/^AWS::/, '')),
  );
  const meant = short && names.has(`AWS::${short}`) ? `AWS::${short}` : undefined;
  const message = `There is no resource type "${excerpt(name)}".${meant ? ` Did you mean "${meant}"?` : ''}`;
  return [{ severity: 'error', code: 'unknown-type', message, path: ['Type'], meant }];
}

export async function checkSchemas({ root, stack }: CheckInput): Promise<CheckReport> {
  const resources = plainEntries(root, 'Resources');
  const [types, names] = await Promise.all([
    loadTypes(resources.map(([, resource]) => typeNameOf(resource))),
    typeNames(),
  ]);
  const inResources = resources.flatMap(([id, resource]) => {
    const findings = checked.get(resource) ?? checkResource(resource, types.get(typeNameOf(resource)), names);
    checked.set(resource, findings);
    // SAM itself sets a read-only property here and there, and AWS lets it.
    const isSams = ({ onKey, path }: PathFinding): boolean =>
      Boolean(
        onKey && stack.generatedBy.has(id) && own(types.get(typeNameOf(resource))?.attributes ?? {}, String(path[1])),
      );
    return findings
      .filter((finding) => !isSams(finding))
      .map((finding) => ({ ...finding, path: ['Resources', id, ...finding.path] }));
  });
  const notChecked = resources.flatMap(([id, resource]): NotChecked[] => {
    const name = typeNameOf(resource);
    if (types.has(name) || isCustom(name) || !FROM_REGISTRY.test(name)) return [];
    const reason = `${excerpt(name)} is a module or a third party's type, whose schema is not at hand.`;
    return [{ code: 'resource-type', id: stack.prefix + id, reason, place: placeAt(stack, ['Resources', id, 'Type']) }];
  });
  return { findings: [...inResources, ...checkReferences(root, types)], notChecked };
}
