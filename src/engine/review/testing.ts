// Builds the stacks that the review's tests read.
import { locate } from '../findings/locate.ts';
import { isError } from '../findings/problem.ts';
import { Renderer } from '../pipeline/render.ts';
import type { Stack } from '../pipeline/stack.ts';
import type { Environment } from '../model/environment.ts';
import { recipeFrom } from '../testing/rendering.ts';
import type { AccessChanges } from './model.ts';
import { settingText } from './text.ts';

export type Given = Partial<Environment> & {
  readonly patch?: string;
  /** Nested templates, by name. */
  readonly files?: Readonly<Record<string, string>>;
  readonly revealSecrets?: boolean;
};

export const OWN_ACCOUNT = '111122223333';

export async function stackOf(
  text: string,
  { files = {}, revealSecrets = false, ...given }: Given = {},
): Promise<Stack> {
  const extras = Object.entries(files).map(([name, content]) => ({ name, text: content }));
  const recipe = { ...recipeFrom(text, { account: OWN_ACCOUNT, ...given }), extras };
  const { stack, findings } = await new Renderer().render(recipe, { asCloudFormation: true, revealSecrets });
  if (stack) return stack;
  throw new Error(JSON.stringify(findings.filter(isError).map((finding) => locate(finding, 'template.yaml'))));
}

/** `Open` has no value and `Maybe` is undecided. Each resource is a line of YAML. */
export const template = (...resources: string[]): string => `Parameters:
  Open: {Type: String}
Conditions:
  Maybe: !Equals [!Ref Open, yes]
Resources:
  Data: {Type: AWS::S3::Bucket}
${resources.map((resource) => `  ${resource}\n`).join('')}`;

export const resource = (id: string, type: string, properties: string): string =>
  `${id}: {Type: AWS::${type}, Properties: {${properties}}}`;

/** `«a|b»` is `a` in the first version and `b` in the second. A line is a resource, `R0` and so on: its type, and its properties. */
export function versions(text: string, given?: Given): Promise<Stack[]> {
  const side = (at: number): string[] =>
    text
      .replaceAll(/«(.*?)\|(.*?)»/gs, `$${at}`)
      .split('\n')
      .map((line, index) =>
        line.trim().replace(/^(\S+) ?(.*)$/, (_, type: string, rest: string) => resource(`R${index}`, type, rest)),
      );
  return Promise.all([1, 2].map((at) => stackOf(template(...side(at)), given)));
}

/** All that fails the gate. */
export const opened = ({ gained, mayChange, notChecked }: AccessChanges): string[] => [
  ...gained.map(({ resource: id, actions }) => `${id} ${actions.join()}`),
  ...mayChange.map((setting) => settingText(setting)),
  ...notChecked.map(({ reason }) => reason),
];

/** One case to a line. ` ; ` stands between the resources of one. */
export const casesIn = (text: string): string[] =>
  text
    .trim()
    .split('\n')
    .map((line) => line.replaceAll(' ; ', '\n'));

export const document = (...statements: string[]): string =>
  `{Statement: [${statements.map((text) => `{${text.includes('Effect:') ? '' : 'Effect: Allow, '}${text}}`).join(', ')}]}`;

const FOR_LAMBDA = document('Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}');

export const roleWith = (properties: string): string =>
  resource('Role', 'IAM::Role', `AssumeRolePolicyDocument: ${FOR_LAMBDA}, ${properties}`);

export const inline = (...statements: string[]): string =>
  `Policies: [{PolicyName: own, PolicyDocument: ${document(...statements)}}]`;

export const role = (...statements: string[]): string => roleWith(inline(...statements));

export const managed = (name: string): string => `!Sub "arn:\${AWS::Partition}:iam::aws:policy/${name}"`;

export const trusting = (statement: string): string =>
  resource('Role', 'IAM::Role', `AssumeRolePolicyDocument: ${document(`Action: sts:AssumeRole, ${statement}`)}`);

export const bucketPolicy = (...statements: string[]): string => {
  const whole = statements.map((text) => `Action: s3:GetObject, Resource: !Sub "\${Data.Arn}/*", ${text}`);
  return resource('Policy', 'S3::BucketPolicy', `Bucket: !Ref Data, PolicyDocument: ${document(...whole)}`);
};

export const rule = (ports: string, peer = 'CidrIp: 0.0.0.0/0', protocol = 'tcp'): string => {
  const [from, to = from] = ports.split('..');
  return `{IpProtocol: ${protocol}, FromPort: ${from}, ToPort: ${to}, ${peer}}`;
};

export const group = (...rules: string[]): string =>
  resource('Group', 'EC2::SecurityGroup', `GroupDescription: x, SecurityGroupIngress: [${rules.join(', ')}]`);
