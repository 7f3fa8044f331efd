// The real AWS CLI takes our exports, and a stand-in on this machine notes the requests that it makes of them.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { quote } from 'shlex';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { Renderer } from '../pipeline/render.ts';
import { onPath } from '../testing/on-path.ts';
import { recipeFrom } from '../testing/rendering.ts';
import { exportCommand } from './launch.ts';
import { exportValues } from './values.ts';

const AWKWARD = [
  '',
  ' x ',
  '007',
  'a,b',
  'a=b c=d',
  '{"q":"\\"a\\""}',
  "it's",
  '$(id) `id` $HOME *',
  'a\\',
  'one\ntwo\n',
  '‘é’ 😀',
  '--x',
  'file://absent',
  'a+b&c#d%20',
];
const VALUES = { ...Object.fromEntries(AWKWARD.map((text, index) => [`P${index}`, text])), Password: 'p"w\'d' };
const TAGS = { 'cost centre': 'a b=c' };
const PARAMETERS = {
  ...Object.fromEntries(Object.keys(VALUES).map((id) => [id, { Type: 'String', NoEcho: id === 'Password' }])),
  Untouched: { Type: 'String', Default: 'as declared' },
  Kept: { Type: 'String', Default: 'never this' },
};
/** What the form shows, with `true` for the value that is kept. */
const IN_THE_FORM = { ...VALUES, Untouched: 'as declared', Kept: true };

const members = (name) =>
  `<${name}>${Object.keys(PARAMETERS)
    .map((id) => `<member><ParameterKey>${id}</ParameterKey></member>`)
    .join('')}</${name}>`;
const ANSWERS = {
  DescribeStacks:
    '<Stacks><member><StackName>app</StackName><StackStatus>UPDATE_COMPLETE</StackStatus></member></Stacks>',
  GetTemplateSummary: members('Parameters'),
  CreateChangeSet: '<Id>change</Id>',
  DescribeChangeSet: '<Status>CREATE_COMPLETE</Status>',
};

function listIn(request, name, key, valueOf) {
  const prefixes = [...request.keys()].filter((one) => one.startsWith(`${name}.`) && one.endsWith(`.${key}`));
  return Object.fromEntries(
    prefixes.map((one) => [request.get(one), valueOf((member) => request.get(one.slice(0, -key.length) + member))]),
  );
}
const parametersIn = (request) =>
  listIn(request, 'Parameters', 'ParameterKey', (get) => get('ParameterValue') ?? get('UsePreviousValue') === 'true');

const aws = onPath(['aws']);

describe.skipIf(!aws)('the AWS CLI sends what the form holds', { timeout: 120_000 }, () => {
  let [folder, endpoint] = ['', ''];
  const requests = new Map();
  const uploads = [];
  const server = createServer((request, response) => {
    void readText(request).then((body) => {
      if (request.method === 'PUT') uploads.push(request.url);
      if (request.method !== 'POST') return response.writeHead(request.method === 'PUT' ? 200 : 404).end();
      const query = new URLSearchParams(body);
      const action = query.get('Action');
      requests.set(action, query);
      return response.end(
        `<${action}Response><${action}Result>${ANSWERS[action] ?? ''}</${action}Result></${action}Response>`,
      );
    });
  });

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'cfn-tailor-'));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    endpoint = `http://127.0.0.1:${server.address().port}`;
  });
  beforeEach(() => requests.clear());
  afterAll(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });

  /** Every `aws` in the script gets the stand-in as its endpoint, and finds no credentials but the dummy ones. */
  const run = (script) =>
    promisify(execFile)('sh', ['-c', `aws() { ${quote(aws)} --endpoint-url ${endpoint} "$@"; }\n${script}`], {
      cwd: folder,
      env: {
        PATH: process.env.PATH,
        HOME: folder,
        LC_ALL: 'C.UTF-8',
        AWS_ACCESS_KEY_ID: 'dummy',
        AWS_SECRET_ACCESS_KEY: 'dummy',
        AWS_EC2_METADATA_DISABLED: 'true',
        AWS_MAX_ATTEMPTS: '1',
        AWS_PAGER: '',
        // The S3 client of `package` ignores the flag. A CLI too old for the variable is stopped at the proxy.
        AWS_ENDPOINT_URL: endpoint,
        HTTPS_PROXY: endpoint,
      },
    });

  function rendered({
    resource = { Type: 'AWS::IAM::Role', Properties: { RoleName: 'named' } },
    previous = ['Kept'],
  } = {}) {
    const template = JSON.stringify({ Parameters: PARAMETERS, Resources: { Thing: resource } });
    writeFileSync(join(folder, 'template.yaml'), template);
    // The CLI refuses an empty tag, so the export must leave it out.
    const tags = { ...TAGS, empty: '' };
    const environment = { values: VALUES, previous, tags, region: 'eu-west-1', stackName: 'app' };
    return new Renderer().render(recipeFrom(template, environment));
  }

  async function saved(format, given?) {
    writeFileSync(join(folder, 'values.json'), (await exportValues(await rendered(given), format, true)).text);
    return 'file://values.json --stack-name app --region eu-west-1';
  }

  const command = (rendering, bucket = '') =>
    exportCommand(rendering, { shell: 'posix', withSecrets: true, bucket }).text;

  test('from the file for update-stack', async () => {
    await run(
      `aws cloudformation update-stack --template-body file://template.yaml --parameters ${await saved('aws-cli')}`,
    );
    expect(parametersIn(requests.get('UpdateStack'))).toEqual(IN_THE_FORM);
  });

  test.for(['deploy', 'codepipeline'])('from the %s file, given to deploy', async (format, { skip }) => {
    const { stdout, stderr } = await run('aws --version');
    skip((stdout + stderr).startsWith('aws-cli/1.'), 'only version 2 reads overrides from a file');
    // CodePipeline's format has no word for a value that is kept.
    const file = await saved(format, format === 'deploy' ? {} : { previous: [] });
    await run(`aws cloudformation deploy --template-file template.yaml --parameter-overrides ${file}`);
    expect(parametersIn(requests.get('CreateChangeSet'))).toEqual({
      ...IN_THE_FORM,
      Kept: format === 'deploy' || 'never this',
    });
  });

  test('from the deploy command', async () => {
    await run(command(await rendered()));
    const request = requests.get('CreateChangeSet');
    expect(parametersIn(request)).toEqual(IN_THE_FORM);
    expect(listIn(request, 'Tags', 'Key', (get) => get('Value'))).toEqual(TAGS);
    expect([request.get('StackName'), request.get('Capabilities.member.1')]).toEqual(['app', 'CAPABILITY_NAMED_IAM']);
    expect(requests.has('ExecuteChangeSet')).toBe(true);
  });

  test('from the command for a template with local code, which it uploads first', async () => {
    mkdirSync(join(folder, 'code'));
    writeFileSync(join(folder, 'code/index.js'), '');
    await run(
      command(
        await rendered({ resource: { Type: 'AWS::Lambda::Function', Properties: { Code: 'code' } } }),
        'artifacts',
      ),
    );
    const request = requests.get('CreateChangeSet');
    expect(uploads).toEqual([expect.stringMatching(/^\/artifacts\/\w+$/), expect.stringMatching(/\.template$/)]);
    expect(request.get('TemplateURL')).toContain(uploads[1]);
    expect(parametersIn(request)).toEqual(IN_THE_FORM);
  });
});
