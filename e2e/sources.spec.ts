import { gzipSync, strFromU8, unzipSync } from 'fflate';
import { createTar } from 'nanotar';
import { expect, QUEUE, test } from './app.ts';

const BUNDLE = {
  'schema/schema.yaml': `schema:
  format: {openapi: "3.0.0"}
  environment_input_type: Input
  types:
    Input:
      type: object
      properties:
        delay: {type: number, title: Delay in seconds, default: 5}
        queues: {type: array, title: Queues, items: {type: object, properties: {id: {type: string, title: Queue id, default: New}}}, default: [{id: Jobs}]}
        labels: {type: object, title: Labels, additionalProperties: {type: string}, default: {}}
`,
  'infrastructure/manifest.yaml':
    'infrastructure:\n  templates:\n    - {file: main.yaml, rendering_engine: jinja, template_language: cloudformation}\n',
  'infrastructure/main.yaml': `Metadata: {{ environment.inputs.labels | tojson }}
Resources:
{% for queue in environment.inputs.queues %}
  {{ queue.id }}:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: '{{ environment.name }}-{{ loop.index }}'
      DelaySeconds: {{ environment.inputs.delay }}
{% endfor %}
`,
};

test('open a Proton archive, add an item and an entry, and convert', async ({ app, page }) => {
  await app.open({
    'queues.tar.gz': gzipSync(createTar(Object.entries(BUNDLE).map(([name, data]) => ({ name, data })))),
  });
  await expect(app.problems).toContainText(/environment\.name.*main\.yaml:7/);
  await app.field('name').fill('live');
  await app.field('Delay in seconds').fill('30');
  await app.button('Add to Queues').click();
  await app.field('Queue id').last().fill('Mail');
  await app.button('Add to Labels').click();
  await app.field('Key').fill('team');
  await page.keyboard.press('Tab');
  await app.field('team').fill('web');
  await app.tab('Patched');
  await expect(app.lines('Result')).toContainText(/"team":\s"web".*Mail:.*live-2/s);
  await app.expectAccessible();

  await app.button('Convert').click();
  await expect(app.dialog).toContainText('Line 3: The loop');
  const files = unzipSync(await app.saved(() => app.button('Save as a zip').click()));
  expect(strFromU8(files['template.yaml'])).toContain('QueueName: !Sub ${EnvironmentName}-2');
  expect(JSON.parse(strFromU8(files['parameters/default.json']))).toContainEqual({
    ParameterKey: 'Delay',
    ParameterValue: '30',
  });
  await app.button('Open as a new workspace').click();
  await expect(app.frame('Delay').getByRole('textbox')).toHaveValue('30');
});

test('a mapping file feeds the parameters, and an input for a secret is not stored', async ({ app }) => {
  await app.open({
    'queue.yaml': QUEUE,
    'stack-parameters.jinja': 'Name: {{ service.name }}\nToken: {{ service_instance.inputs.token }}\n',
  });
  await app.field('token').fill('hunter2');
  await app.field('name').fill('mapped-name');
  await expect(app.field('Name')).toHaveValue('mapped-name');
  await expect.poll(app.stored).toContain('mapped-name');
  expect(await app.stored()).not.toContain('hunter2');
});

test('ytt values are fields', async ({ app }) => {
  await app.open({
    'config.yml': QUEUE.replace('!Ref Delay', '#@ data.values.wait'),
    'values.yml': '#@data/values\n---\nwait: 3\n',
  });
  await app.field('wait').fill('44');
  await app.tab('Patched');
  await expect(app.lines('Result')).toContainText('44');
  expect(await app.download()).toBe(QUEUE.replace('!Ref Delay', '44'));
});
