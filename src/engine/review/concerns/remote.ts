// Code, images and templates that are fetched from a place which the deployment neither makes nor owns.
import { own } from '../../document/tree/plain.ts';
import { entriesOf } from '../../document/tree/tree.ts';
import { transformsOf } from '../macros.ts';
import type { Located, Site } from '../../query/site.ts';
import { isLeaf, itemsAt, sitesAt } from '../../query/walk.ts';
import { arnOf, isOfAccount, shown, soleHole, valueOf, valuesAt, type Value } from '../../query/value.ts';
import type { Search, Sighting, AccessInAccount } from './sighting.ts';

/** Gives the part of a value that says whose it is, or nothing for a local path and for what is AWS's own. */
type Owner = (text: string) => string | undefined;

const HOST = String.raw`((?:\$\{[^{}]*\}|[^/\s$])+)`;
const URL_HOST = new RegExp(`^(?:https?|s3)://${HOST}(?:/${HOST})?`);
const IMAGE_HOST = new RegExp(`^${HOST}`);

const OWNERS = {
  bucket: (text) => text,
  arn: (text) => arnOf(text)?.account ?? (text.startsWith('${') ? text : undefined),
  image: (text) => (text.startsWith('aws/codebuild/') ? undefined : IMAGE_HOST.exec(text)?.[1]),
  // Lambda takes images only from ECR, so any other name is that of a local build.
  ecr: (text) => (/^\$\{|\.ecr\./.test(text) ? IMAGE_HOST.exec(text)?.[1] : undefined),
  url(text) {
    const [, host, first] = URL_HOST.exec(text) ?? [];
    if (!host) return /^\$\{[^{}]*\}/.exec(text)?.[0];
    // In this form of S3's addresses, the bucket is the first part of the path.
    return /^s3[.-]/.test(host) && !/\.s3[.-]/.test(host) ? first : host;
  },
} as const satisfies Record<string, Owner>;

/** `*` in a path is every entry of a map. Lists are entered wherever they stand. */
type Content = readonly [what: string, form: keyof typeof OWNERS, path: string];

const IMAGE = 'Its image';
const CONTENT: Readonly<Record<string, readonly Content[]>> = {
  'AWS::Lambda::Function': [
    ['Its code', 'bucket', 'Code.S3Bucket'],
    [IMAGE, 'ecr', 'Code.ImageUri'],
    ['A layer', 'arn', 'Layers'],
  ],
  'AWS::Lambda::LayerVersion': [['Its code', 'bucket', 'Content.S3Bucket']],
  'AWS::CloudFormation::Stack': [['Its template', 'url', 'TemplateURL']],
  'AWS::CloudFormation::StackSet': [['Its template', 'url', 'TemplateURL']],
  'AWS::CloudFormation::ResourceVersion': [['Its code', 'url', 'SchemaHandlerPackage']],
  'AWS::CloudFormation::HookVersion': [['Its code', 'url', 'SchemaHandlerPackage']],
  'AWS::CloudFormation::ModuleVersion': [['Its template', 'url', 'ModulePackage']],
  'AWS::Serverless::Application': [
    ['Its template', 'url', 'Location'],
    ['Its template', 'arn', 'Location.ApplicationId'],
  ],
  'AWS::ServiceCatalog::CloudFormationProduct': [
    ['Its template', 'url', 'ProvisioningArtifactParameters.Info.LoadTemplateFromURL'],
  ],
  'AWS::ECS::TaskDefinition': [['An image', 'image', 'ContainerDefinitions.Image']],
  'AWS::Batch::JobDefinition': [[IMAGE, 'image', 'ContainerProperties.Image']],
  'AWS::CodeBuild::Project': [[IMAGE, 'image', 'Environment.Image']],
  'AWS::AppRunner::Service': [[IMAGE, 'image', 'SourceConfiguration.ImageRepository.ImageIdentifier']],
  'AWS::SageMaker::Model': [
    [IMAGE, 'image', 'PrimaryContainer.Image'],
    ['An image', 'image', 'Containers.Image'],
  ],
  'AWS::Glue::Job': [['Its script', 'url', 'Command.ScriptLocation']],
  'AWS::StepFunctions::StateMachine': [['Its definition', 'bucket', 'DefinitionS3Location.Bucket']],
  'AWS::Synthetics::Canary': [['Its code', 'bucket', 'Code.S3Bucket']],
  'AWS::ElasticBeanstalk::ApplicationVersion': [['Its code', 'bucket', 'SourceBundle.S3Bucket']],
  'AWS::EMR::Cluster': [['A bootstrap script', 'url', 'BootstrapActions.ScriptBootstrapAction.Path']],
};

function sitesAlong(site: Site, path: readonly string[]): Site[] {
  const step = (above: Site, key: string): Site[] =>
    key === '*' ? [...entriesOf(above.node).keys()].flatMap((name) => sitesAt(above, name)) : itemsAt(above, key);
  return path.reduce((sites, key) => sites.flatMap((above) => step(above, key)), [site]);
}

function sighting(
  { account }: AccessInAccount,
  resource: string,
  what: string,
  form: keyof typeof OWNERS,
  value: Value,
): Sighting[] {
  const owner = OWNERS[form](value.text);
  if (!owner || (account && owner.includes(account))) return [];
  const holes = value.holes.filter(({ text }) => owner.includes(text));
  // A field that is still empty is the deployer's to fill in.
  const isUnchosen = holes.some(({ text, source }) => source === 'field' && owner.startsWith(text));
  if (holes.some(isOfAccount) || isUnchosen) return [];
  const isUnknown = holes.some(({ source }) => source !== 'own');
  // The path of a URL is long, and says nothing of whose it is.
  const text = form === 'url' ? value.text.slice(0, value.text.indexOf(owner) + owner.length) : value.text;
  const place = `${form === 'bucket' ? 'the bucket ' : ''}${shown({ ...value, text }, 160)}`;
  const message = (isCertain: boolean): string =>
    soleHole(value)
      ? `${what} may come from a place that you do not control.`
      : `${what} ${isCertain ? 'comes' : 'may come'} from ${place}, which this template neither creates nor ties to your account.`;
  return [{ resource, message, sites: [value.site], unknown: isUnknown ? [value] : [] }];
}

const PIPED_TO_SHELL =
  /^(?![ \t]*#).*?\b(?:curl|wget)\b[^\n|]{0,200}?(https?:\/\/[^\s"'|]+)[^\n|]{0,200}\|\s*(?:sudo\s+(?:-\w+\s+)*)?(?:ba|z)?sh\b/gm;

function startupScripts({ site }: Located): Value[] {
  const scripts = [
    ...valuesAt(site, 'Properties', 'UserData'),
    ...valuesAt(site, 'Properties', 'LaunchTemplateData', 'UserData'),
  ];
  return scripts.flatMap((script) =>
    Array.from(script.text.matchAll(PIPED_TO_SHELL), ([, text = '']) => ({ ...script, text })),
  );
}

function resourceSightings(subject: AccessInAccount, located: Located): Sighting[] {
  const { id, type, site } = located;
  const texts = (...path: string[]): Value[] =>
    sitesAlong(site, path).flatMap((found) => (isLeaf(found) ? valueOf(found) : []));
  return [
    ...(own(CONTENT, type) ?? []).flatMap(([what, form, path]) =>
      texts('Properties', ...path.split('.')).flatMap((value) => sighting(subject, id, what, form, value)),
    ),
    ...startupScripts(located).flatMap((url) => sighting(subject, id, 'A script that it runs at start', 'url', url)),
    ...texts('Metadata', 'AWS::CloudFormation::Init', '*', 'sources', '*').flatMap((url) =>
      sighting(subject, id, 'An archive that it unpacks at start', 'url', url),
    ),
  ];
}

export const findRemoteContent: Search = (subject) => [
  ...[...subject.resources.values()].flatMap((located) => resourceSightings(subject, located)),
  ...subject.scopes
    .flatMap(transformsOf)
    .filter(({ name }) => name === 'AWS::Include')
    .flatMap(({ owner, site }) =>
      valuesAt(site, 'Parameters', 'Location').flatMap((url) =>
        sighting(subject, owner, 'A part of the template', 'url', url),
      ),
    ),
];
