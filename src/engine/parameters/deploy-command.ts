// The ways to start a deployment by hand: a command, and a link to the console.
import { quote as quoteForPosix } from 'shlex';
import { textOf } from '../document/scalars.ts';
import { child, entriesOf, nodeAt, type Node } from '../document/tree.ts';
import { partitionOf } from './regions.ts';
import { assignments, type Deployment } from './files/write.ts';

export type Shell = 'posix' | 'powershell';

const NAME_PROPERTIES = ['RoleName', 'UserName', 'GroupName', 'ManagedPolicyName', 'InstanceProfileName'];
const NAMED_TYPE = /^AWS::IAM::(Role|User|Group|ManagedPolicy|InstanceProfile)$/;
const NESTS = /^AWS::(?:CloudFormation::Stack|Serverless::Application)$/;

/** `root` is the patched template: AWS asks for a capability even where a condition switches the resource off. */
export function capabilitiesOf(root: Node, resolved: Node, usesMacros: boolean): string[] {
  const resources = [root, resolved].flatMap((tree) => [...entriesOf(child(tree, 'Resources')).values()]);
  const types = resources.map((resource) => textOf(child(resource, 'Type')) ?? '');
  const isNamed = resources.some((resource, index) => {
    const property = `${NAMED_TYPE.exec(types[index] ?? '')?.[1]}Name`;
    return NAME_PROPERTIES.includes(property) && nodeAt(resource, ['Properties', property]);
  });
  // What a nested stack holds is not known, so it gets leave for anything.
  const nests = types.some((type) => NESTS.test(type));
  const hasIam = types.some((type) =>
    /^AWS::(?:IAM::|Serverless::(?:Function|StateMachine|Connector|GraphQLApi))/.test(type),
  );
  return [
    ...(isNamed || nests ? ['CAPABILITY_NAMED_IAM'] : hasIam ? ['CAPABILITY_IAM'] : []),
    ...(nests || usesMacros || child(root, 'Transform') ? ['CAPABILITY_AUTO_EXPAND'] : []),
  ];
}

/** PowerShell takes curly single quotes for straight ones, so those are doubled too. */
const quoteForPowerShell = (word: string): string =>
  /^[A-Za-z][\w=-]*$/.test(word) ? word : `'${word.replaceAll(/['‘’‚‛]/g, '$&$&')}'`;

export interface CommandOptions {
  readonly shell: Shell;
  readonly capabilities: readonly string[];
  /** For a template too large to be sent inline. */
  readonly bucket?: string | undefined;
}

export function deployCommand(
  { templateFile, stackName, region, values, tags = {} }: Deployment,
  options: CommandOptions,
): string {
  const isPosix = options.shell === 'posix';
  const quote = isPosix ? quoteForPosix : quoteForPowerShell;
  const separator = isPosix ? ' \\\n' : ' `\n';
  const option = (name: string, words: readonly (string | undefined)[]): string[] => {
    const quoted = words.flatMap((word) => (word ? quote(word) : []));
    if (quoted.length === 0) return [];
    return quoted.length === 1 || name === 'capabilities'
      ? [`  --${name} ${quoted.join(' ')}`]
      : [`  --${name}`, ...quoted.map((word) => `    ${word}`)];
  };
  return [
    'aws cloudformation deploy',
    ...option('template-file', [templateFile.replace(/^-/, './-')]),
    ...option('stack-name', [stackName]),
    ...option('region', [region]),
    ...option('s3-bucket', [options.bucket]),
    ...option('capabilities', options.capabilities),
    ...option('parameter-overrides', assignments(values)),
    ...option('tags', assignments(tags)),
  ].join(separator);
}

/** Nothing for a partition without a public console. */
export function quickCreateLink(
  { region = 'us-east-1', stackName, values }: Deployment,
  templateUrl: string,
): string | undefined {
  const { consoleHost } = partitionOf(region);
  if (!consoleHost || !/^[a-z\d-]+$/.test(region)) return undefined;
  const named = [
    ['templateURL', templateUrl],
    ...(stackName ? [['stackName', stackName]] : []),
    ...Object.entries(values).map(([id, text]) => [`param_${id}`, text]),
  ];
  // The console would read a plus as a plus, so a space must be %20.
  const query = new URLSearchParams(named).toString().replaceAll('+', '%20');
  return `https://${region}.${consoleHost}/cloudformation/home?region=${region}#/stacks/create/review?${query}`;
}
