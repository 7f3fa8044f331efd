import { readdirSync } from 'node:fs';
import jsonPatch from 'fast-json-patch';
import { describe, expect, test } from 'vitest';
import { exportView } from '../pipeline/output.ts';
import { Renderer } from '../pipeline/render.ts';
import { DATA, dataFile, dataPath, realTemplates } from '../testing/data.ts';
import { recipeFrom, resolved } from '../testing/rendering.ts';

/** AWS gives texts, and encodes what the preview leaves readable inside Fn::Base64. */
function asDeployed(value) {
  if (Array.isArray(value)) return value.map(asDeployed);
  if (typeof value !== 'object') return String(value);
  if ('Fn::Base64' in value) return Buffer.from(value['Fn::Base64']).toString('base64');
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, asDeployed(inner)]));
}

describe.skipIf(!DATA)('values recorded from AWS', () => {
  const names = DATA ? readdirSync(dataPath('aws-recorded/resolve')) : [];
  test('there are 88', () => expect(names).toHaveLength(88));

  test.each(names)('%s', async (name) => {
    const { template, params, expect: wanted } = JSON.parse(dataFile(`aws-recorded/resolve/${name}`).text);
    const { data, problems } = await resolved(template, { values: params, account: '111111111111' });
    const refusals = problems.filter(({ severity, code }) => severity === 'error' || code === 'missing-value');
    if (wanted.error) return expect(refusals).not.toEqual([]);
    expect(refusals).toEqual([]);
    for (const [pointer, value] of Object.entries(wanted.values ?? {}))
      expect(asDeployed(jsonPatch.getValueByPointer(data, pointer)), pointer).toEqual(asDeployed(value));
    for (const id of wanted.present ?? []) expect(data.Resources).toHaveProperty([id]);
    for (const id of wanted.absent ?? []) expect(data.Resources).not.toHaveProperty([id]);
  });
});

/** The errors that the template itself has earned, by the end of its name. */
const AT_FAULT = {
  // A function always uses a security group that is off by default.
  'ADCONNECTOR.cfn.yaml': ['switched-off 350'],
  // The rule asks for one of two destinations, and both default to no.
  'VPCFlowLogs-main.cfn.yaml': ['rule 179'],
  // SAM makes the user pool refer to a function that is off by default.
  'cognito/template.yaml': ['switched-off 97'],
  // Globals without the SAM transform.
  'apigw-mutualtls-lambda/template.yaml': ['invalid-section 7'],
  // A linter's fixture, with two calls marked as invalid.
  'get-stack-output.yaml': ['invalid-function 47', 'invalid-function 54'],
};

describe.skipIf(!DATA)('real templates', () => {
  test.each(realTemplates())('$name', async ({ name, text }) => {
    const { errors, form, root } = await resolved(text);
    const fault = Object.entries(AT_FAULT).find(([end]) => name.endsWith(end))?.[1] ?? [];
    expect(errors.map(({ code, range, message }) => `${code} ${range.line}${fault.length > 0 ? '' : message}`)).toEqual(
      fault,
    );
    const declared = [...(root.entries.get('Parameters')?.entries?.keys() ?? [])];
    expect(form.fields.map(({ id }) => id).sort()).toEqual(declared.sort());
    const renderer = new Renderer();
    expect(exportView(renderer, await renderer.patch(recipeFrom(text)), 'patched').text).toBe(text);
  });
});
