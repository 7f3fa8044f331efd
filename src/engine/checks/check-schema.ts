// The quick checks: each resolved resource against its type's schema.
import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { callOf } from '../document/functions.ts';
import { own, toPlain, type Json } from '../document/plain.ts';
import { didYouMean, excerpt, nearest } from '../document/problem.ts';
import { isNull } from '../document/scalars.ts';
import { child, entriesOf, nodeAt, type Node, type Path } from '../document/tree.ts';
import { isUnknown, shown } from '../resolve/context.ts';
import { choiceOf, usesOf } from '../resolve/uses.ts';
import { loadTypes, typeNames } from '../resource-types/catalog.ts';
import type { Mistake } from './mistake.ts';
import type { ResourceType, Schema } from '../resource-types/model.ts';
import { isCustom, resourcesOf, typeNameOf } from '../resource-types/resources.ts';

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
const NOUNS = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map',
};

/** Nothing can be said of it before it is deployed. */
export const isOpen = (node: Node | undefined): boolean =>
  isUnknown(node) ||
  (node?.kind === 'scalar'
    ? isNull(node) || node.text.includes('{{resolve:')
    : [...entriesOf(node).keys()].some((key) => key.startsWith('Fn::')));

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
    for (; choiceOf(node); node = choiceOf(node)?.branches[side]) path.push('Fn::If', side + 1);
    if (isOpen(node)) return undefined;
    if (name === undefined) break;
    const step = node?.kind === 'list' ? Number(name) : name.replaceAll('~1', '/').replaceAll('~0', '~');
    path.push(step);
    node = child(node, step);
  }
  return { path, node };
}

function mistakeOf(
  fault: ErrorObject,
  type: ResourceType,
  path: Path,
  node: Node | undefined,
): (Omit<Mistake, 'severity'> & Partial<Mistake>) | undefined {
  const schema = fault.parentSchema as Schema;
  const name = path.findLast((step) => typeof step === 'string' && step !== 'Fn::If') ?? type.typeName;
  const subject = typeof path.at(-1) === 'number' && path.at(-2) !== 'Fn::If' ? `An item of ${name}` : name;
  const text = node?.kind === 'scalar' ? node.text : undefined;
  if (fault.keyword === 'required') {
    const missing = String(fault.params['missingProperty']);
    const strangers = [...entriesOf(node).keys()].filter((key) => !own(schema.properties ?? {}, key));
    // A misspelt name is one mistake, not two.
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

function checkProperties(type: ResourceType, properties: Node | undefined): Mistake[] {
  const validate = validators.get(type) ?? ajv.compile({ ...type });
  validators.set(type, validate);
  const found = new Map<string, Mistake>();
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
      const mistake = at && mistakeOf(fault, type, at.path, at.node);
      // SAM fills in required properties from Globals, and its schemas lag behind it.
      if (!mistake || (type.transform && !(mistake.meant && mistake.onKey && mistake.path.length === 1))) continue;
      const isSure = !type.transform && !mistake.path.includes('Fn::If');
      const key = JSON.stringify([mistake.path, mistake.missing]);
      if (!found.has(key)) found.set(key, { ...mistake, severity: isSure ? (mistake.severity ?? 'error') : 'warning' });
    }
  }
  return [...found.values()];
}

const checked = new WeakMap<Node, readonly Mistake[]>();

function checkResource(resource: Node, type: ResourceType | undefined, names: ReadonlySet<string>): readonly Mistake[] {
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
      ? checkProperties(type, properties).map((mistake) => ({ ...mistake, path: ['Properties', ...mistake.path] }))
      : [];
  const isThirdParty =
    /^(?!AWS::)\w+::\w+::\w+/i.test(name) || /^AWS::(?:Serverless::|CDK::Metadata$)|::MODULE$/.test(name);
  if (name === '' || isThirdParty || child(resource, 'Type')?.tag) return [];
  // The prefix that all names share must not count as likeness.
  const short = nearest(
    name.replace(/^AWS::/i, ''),
    Array.from(names, (other) => other.replace(/^AWS::/, '')),
  );
  const meant = short && names.has(`AWS::${short}`) ? `AWS::${short}` : undefined;
  const message = `There is no resource type "${excerpt(name)}".${meant ? ` Did you mean "${meant}"?` : ''}`;
  return [{ severity: 'error', code: 'unknown-type', message, path: ['Type'], meant }];
}

function checkAttributes(root: Node, entry: Path, types: ReadonlyMap<string, ResourceType>): Mistake[] {
  return usesOf(nodeAt(root, entry)).flatMap(({ name, attribute, path }): Mistake[] => {
    const type = attribute ? types.get(typeNameOf(resourcesOf(root).get(name))) : undefined;
    if (!type || !attribute || type.transform || isCustom(type.typeName) || own(type.attributes, attribute)) return [];
    const [first = ''] = attribute.split('.');
    const holder = own(type.attributes, first);
    if (first !== attribute && (first === 'Outputs' || (holder && holder.type !== 'string'))) return [];
    const names = Object.keys(type.attributes);
    const hint =
      didYouMean(attribute, names) ||
      (names.length > 0 ? ` It has ${excerpt(names.join(', '), 160)}.` : ' It has none.');
    // Recordings show that GetAtt can read a property of some types.
    const severity = own(type.properties, first) ? 'warning' : 'error';
    return [
      {
        severity,
        code: 'unknown-attribute',
        message: `${name} (${type.typeName}) has no attribute "${excerpt(attribute)}".${hint}`,
        path: [...entry, ...path],
      },
    ];
  });
}

export async function checkSchemas(root: Node): Promise<Mistake[]> {
  const resources = [...resourcesOf(root)].filter(
    ([id, resource]) => !id.startsWith('Fn::') && !callOf(resource) && !child(resource, 'Fn::Transform'),
  );
  const [types, names] = await Promise.all([
    loadTypes(resources.map(([, resource]) => typeNameOf(resource))),
    typeNames(),
  ]);
  const inResources = resources.flatMap(([id, resource]) => {
    const mistakes = checked.get(resource) ?? checkResource(resource, types.get(typeNameOf(resource)), names);
    checked.set(resource, mistakes);
    return mistakes.map((mistake) => ({ ...mistake, path: ['Resources', id, ...mistake.path] }));
  });
  const entries = ['Resources', 'Outputs'].flatMap((section) =>
    Array.from(entriesOf(child(root, section)).keys(), (id) => [section, id]),
  );
  return [...inResources, ...entries.flatMap((entry) => checkAttributes(root, entry, types))];
}
