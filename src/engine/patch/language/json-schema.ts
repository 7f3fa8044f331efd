// The JSON Schema of a patch file, for other editors.
import { mapValues } from '../../base/records.ts';
import type { JsonObject } from '../../document/tree/plain.ts';
import { OPERATION_KEYS, OPERATIONS, TARGET_KEYS, type KeyRule } from './language.ts';

const propertiesOf = (keys: Readonly<Record<string, KeyRule>>): Record<string, JsonObject> =>
  mapValues(keys, ({ takes, help }) => ({ description: help, ...takes }));

// oxlint-disable-next-line unicorn/no-thenable -- JSON Schema's own keyword
const implies = (condition: JsonObject, consequence: JsonObject): JsonObject => ({ if: condition, then: consequence });

function patchFileSchema(): JsonObject {
  const properties = propertiesOf(OPERATION_KEYS);
  const target = { ...properties.target, properties: propertiesOf(TARGET_KEYS), additionalProperties: false };
  const pointer = { type: 'string', pattern: '^(/([^~]|~[01])*)?$' };
  const rules = Object.entries(OPERATIONS).map(([name, { needs, isRfc, isPathless, help }]) =>
    implies(
      { properties: { op: { const: name, description: help } }, required: ['op'] },
      {
        ...(isPathless
          ? { required: ['value'], properties: { path: false, value: { type: 'object', minProperties: 1 } } }
          : {
              required: needs ? ['path', needs] : ['path'],
              dependencies: { expect: { anyOf: [{ required: ['target'] }, { required: ['file'] }] } },
            }),
        ...(isRfc && { properties: { path: pointer, ...(needs === 'from' && { from: pointer }) } }),
      },
    ),
  );
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'cfn-tailor patch file',
    description: 'A list of operations, applied in order.',
    type: ['array', 'null'],
    items: {
      type: 'object',
      properties: { ...properties, target },
      additionalProperties: false,
      required: ['op'],
      allOf: rules,
    },
  };
}

export const PATCH_FILE_SCHEMA: JsonObject = /* @__PURE__ */ patchFileSchema();
