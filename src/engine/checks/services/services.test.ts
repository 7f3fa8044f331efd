import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Renderer } from '../../pipeline/render.ts';
import { loadTypes } from '../../resource-types/catalog.ts';
import { propertyAt } from '../../resource-types/property.ts';
import { recipeFrom } from '../../testing/rendering.ts';
import { checkRendering } from '../check.ts';
import { ATTRIBUTE_ROUTE } from './model.ts';
import { SERVICES } from './services.ts';

const FOLDER = new URL('cases/', import.meta.url);
const linesOf = (file) => readFileSync(new URL(file, FOLDER), 'utf8').split('\n');
const named = (parts) => parts.map((part) => [part.split(' ')[0], part]);
const sharedIn = (file) => named(linesOf(file).flatMap((line) => (line.startsWith('& ') ? line.slice(2) : [])));

function resourceOf(part) {
  const [, role, services] = /^(\w+) trusts (.+)$/.exec(part) ?? [];
  const principals = services?.split(',').map((service) => `${service}.amazonaws.com`);
  const trust = `{Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: [${principals}]}}]}`;
  const written = role ? `${role} IAM::Role {AssumeRolePolicyDocument: ${trust}}` : part;
  const [, id, type, properties, after, other] = /^(\w+) (\S+) (\{.*?\})(?: after (.+)| with (.+))?$/.exec(written);
  const attributes = after ? `, DependsOn: [${after}]` : other ? `, ${other}` : '';
  return `  ${id}: {Type: AWS::${type.replace('ELB', 'ElasticLoadBalancingV2')}, Properties: ${properties}${attributes}}`;
}

/** The keys of a flow map's text, without those of the maps inside it. */
function entriesIn(text) {
  let [depth, flat] = [0, ''];
  for (const sign of text) {
    depth += Number('[{'.includes(sign)) - Number(']}'.includes(sign));
    flat += sign === ',' && depth === 0 ? '\n' : sign;
  }
  return flat.split('\n').flatMap((entry) => (entry ? [[entry.split(':')[0].trim(), entry.trim()]] : []));
}

/** The parts with the shared resources that they name, and those that these name. */
function resourcesOf(own, shared) {
  const parts = new Map(named(own));
  for (const part of parts.values())
    for (const [, name] of part.matchAll(/(?:!Ref |!GetAtt |\$\{| after |,)(\w+)/g))
      if (shared.has(name) && !parts.has(name)) parts.set(name, shared.get(name));
  return `Parameters: {Open: {Type: String}}\nResources:\n${[...parts.values()].map(resourceOf).join('\n')}\n`;
}

function sampleOf(written, [type, defaults], shared) {
  const [line, region] = written.replaceAll(/@(\d+)/g, (_, length) => 'a'.repeat(length)).split(/ in (?=\S+-\d$)/);
  const [own, ...more] = line.split(' + ');
  const [properties, attributes = ''] = own.split(/(?= after | with )/);
  const merged = [...new Map([...entriesIn(defaults), ...entriesIn(properties)]).values()].join(', ');
  const imported = /!ImportValue (\w+)/.exec(line)?.[1];
  const outputs = `Outputs: {Out: {Value: !Ref ${imported}, Export: {Name: ${imported}}}}`;
  return {
    text: resourcesOf([`It ${type} {${merged}}${attributes}`, ...more], shared),
    neighbour: imported && resourcesOf([shared.get(imported)], shared) + outputs,
    region,
  };
}

function casesIn(file) {
  const shared = new Map([...sharedIn('shared.txt'), ...sharedIn(file)]);
  let subject;
  return linesOf(file).flatMap((line) => {
    subject = /^= (\S+) \{(.*)\}$/.exec(line)?.slice(1) ?? subject;
    const [, severity, rest] = /^(error|warning) (.*)$/.exec(line) ?? [];
    const side = (group) => sampleOf(rest.replaceAll(/«(.*?)¦(.*?)»/g, group), subject, shared);
    return severity ? { title: `${subject[0]} ${rest}`, severity, refused: side('$1'), accepted: side('$2') } : [];
  });
}

const render = (text, region = '') => new Renderer().render(recipeFrom(text, { region }), { asCloudFormation: true });

async function findingsIn({ text, neighbour, region }) {
  const rendering = await render(text, region);
  const neighbours = new Map(neighbour ? [['other', (await render(neighbour)).stack]] : []);
  const checked = await checkRendering(rendering, {
    thorough: true,
    neighbours,
    runs: ({ pace }) => pace === 'thorough',
  });
  expect([...rendering.findings.filter(({ severity }) => severity === 'error'), ...checked.notChecked]).toEqual([]);
  return checked.findings;
}

const FILES = readdirSync(FOLDER).filter((file) => !['README.txt', 'shared.txt'].includes(file));

describe.each(FILES)('a rule finds its case, and not the neighbour: %s', (file) => {
  test.each(casesIn(file))('$title', async ({ severity, refused, accepted }) => {
    const found = await findingsIn(refused);
    expect(
      found.map((one) => one.severity),
      found.map(({ message }) => message).join('\n'),
    ).toEqual([severity]);
    expect((await findingsIn(accepted)).map(({ message }) => message)).toEqual([]);
  });
});

const rowsOf = (service) =>
  Object.values(service).flatMap((table) =>
    Object.entries(table).flatMap(([types, rows]) => rows.map((row) => ({ ...row, types: types.split(' ') }))),
  );

test('each sentence of a rule is said of some case', async () => {
  let said = '';
  for (const { refused } of FILES.flatMap(casesIn))
    said += (await findingsIn(refused)).map(({ message }) => message).join();
  const unsaid = SERVICES.flatMap(rowsOf).filter(({ says }) => !said.includes(says));
  expect(unsaid.map(({ types, on, says }) => `${types[0]} ${on}: ${says}`)).toEqual([]);
});

/** Inside free JSON, any route will do. */
function hasRoute(type, route, path = []) {
  const { properties, items, additionalProperties } = propertyAt(type, path).schema;
  if (route.length === 0 || !(properties ?? items ?? additionalProperties)) return true;
  const steps = route[0] === '*' ? (items || !properties ? [0] : Object.keys(properties)) : [route[0]];
  return steps.some((step) => propertyAt(type, [...path, step]) && hasRoute(type, route.slice(1), [...path, step]));
}

test('each row is about a property that one of its types has', async () => {
  const strays = [];
  for (const { types, each = '', on } of SERVICES.flatMap(rowsOf)) {
    const schemas = [...(await loadTypes(types)).values()];
    const routes = each.split(' ').map((route) => `${route}.${on}`.split('.').filter(Boolean));
    const isKnown = (route) =>
      types[0] === '*' || ATTRIBUTE_ROUTE.test(route.join('.')) || schemas.some((type) => hasRoute(type, route));
    if (!routes.some(isKnown)) strays.push(`${types[0]} ${routes[0].join('.')}`);
  }
  expect(strays).toEqual([]);
});
