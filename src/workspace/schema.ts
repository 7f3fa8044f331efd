// What a workspace from outside has to look like, in each format. A map may have keys that are not listed here,
// so a new optional key needs a line here and a row in `outbound.ts`, but no new format.
import { byEnvironmentKey, SOURCE_CHOICES } from '../engine/helpers.ts';

const text = { type: 'string' };
const flag = { type: 'boolean' };
const number = { type: 'number' };
const oneOf = (...values: readonly string[]): object => ({ enum: values });
const listOf = (items: object, minItems = 0): object => ({ type: 'array', items, minItems });
const recordOf = (value: object): object => ({ type: 'object', additionalProperties: value });
const mapOf = (required: Record<string, object>, optional: Record<string, object> = {}): object => ({
  type: 'object',
  properties: { ...required, ...optional },
  required: Object.keys(required),
});

const names = listOf(text);
const texts = recordOf(text);
const file = mapOf({ name: text, text });
const place = mapOf({ file: text, range: mapOf({ line: number, column: number, endLine: number, endColumn: number }) });
const shapes = { text, names, texts, data: { type: 'object' }, whole: {} };
const environment = {
  type: 'object',
  properties: { ...byEnvironmentKey((shape) => shapes[shape]), params: names, origins: recordOf(place) },
  required: ['name', 'region', 'account', 'stackName', 'values', 'assumed', 'inputs'],
};
const files = { template: file, patches: listOf(file), extras: listOf(file) };
const source = oneOf(...SOURCE_CHOICES);
const recipe = mapOf(
  { ...files, environment, record: flag },
  {
    environments: listOf(environment),
    policies: listOf(file),
    mapping: file,
    expand: flag,
    source,
    children: texts,
    remote: texts,
  },
);
const baselineOr = (pinned: Record<string, object>, optional?: Record<string, object>): object => ({
  anyOf: [
    mapOf({ kind: oneOf('unpatched') }),
    mapOf({ kind: oneOf('environment'), name: text }),
    mapOf({ kind: oneOf('pinned'), label: text, ...pinned }, optional),
  ],
});

const stack = mapOf(
  {
    id: text,
    template: text,
    patches: names,
    policies: names,
    expand: flag,
    record: flag,
    locked: names,
    hidden: names,
    children: texts,
    environments: listOf(environment, 1),
  },
  { mapping: text, source, unpaired: texts },
);
const acceptance = mapOf(
  { reason: text },
  { code: text, gate: text, resource: text, stack: text, environment: text, always: flag, until: text, place },
);
const facts = mapOf({
  source: text,
  lists: recordOf(mapOf({ items: listOf(mapOf({ id: text })), isComplete: flag })),
  stacks: listOf(mapOf({ name: text })),
  importers: recordOf(names),
  absentKeys: names,
  failed: names,
});
const project = mapOf(
  { files: listOf(file), stacks: listOf(stack, 1) },
  { accept: listOf(acceptance), moved: listOf(mapOf({ from: text, to: text })), remote: texts, facts: listOf(facts) },
);
const secrecy = recordOf(mapOf({ fields: texts }, { inputs: names }));
const conflict = {
  anyOf: [
    mapOf({ kind: oneOf('setting'), path: names }),
    mapOf({ kind: oneOf('lines'), file: text, line: number, mine: names, theirs: names }),
  ],
};

const oneStack = mapOf({ ...files, environments: listOf(environment, 1) }, { record: flag, children: texts });

export const FORMAT_1 = {
  ...mapOf(
    {
      name: text,
      activeEnvironment: text,
      formOnly: flag,
      secrecy: texts,
      baseline: baselineOr({ secrecy: texts, project: recipe }),
    },
    { project, secretInputs: names, origin: mapOf({ entry: text, published: oneStack }) },
  ),
  anyOf: [oneStack, mapOf({ project })],
};

const since2 = {
  name: text,
  project,
  selection: mapOf({ stack: text, environment: text, child: text }),
  formOnly: flag,
  secrecy,
};
const origin = mapOf({ entry: text, published: project, conflicts: listOf(conflict) });
const state = {
  anyOf: [
    mapOf({ kind: oneOf('project'), project, hasValues: flag }),
    mapOf({ kind: oneOf('stack'), stack: text, recipe, hasValues: flag }),
  ],
};
const REASONS = ['pinned', 'deployed', 'published'];

export const FORMAT_2 = mapOf(
  { ...since2, baseline: baselineOr({ reason: oneOf(...REASONS, 'upgrade'), secrecy, state }) },
  { origin },
);

export const FORMAT_3 = mapOf(
  {
    ...since2,
    baseline: {
      anyOf: [
        mapOf({ kind: oneOf('upgrade', 'deployed') }),
        baselineOr({ reason: oneOf(...REASONS), secrecy, state }, { environment: text }),
      ],
    },
  },
  {
    origin,
    upgrade: mapOf({ label: text, project, secrecy }),
    decisions: listOf(mapOf({ stack: text, environment: text, item: text })),
    renames: listOf(mapOf({ stack: text, from: text, to: text })),
  },
);
