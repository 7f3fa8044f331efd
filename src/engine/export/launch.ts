// A rendered stack as a command that deploys it, or as a link that opens it in the console.
import { error, type Finding } from '../findings/problem.ts';
import type { Node } from '../document/tree/tree.ts';
import { capabilitiesOf } from '../parameters/capabilities.ts';
import {
  BUCKET_PLACEHOLDER,
  deployCommand,
  quickCreateLink,
  type DeployTool,
  type Shell,
} from '../parameters/deploy-command.ts';
import { samQuote, samTags } from '../parameters/files/sam-pairs.ts';
import type { Deployment } from '../parameters/files/write.ts';
import { packagingOf, type Packaging } from '../parameters/packaging.ts';
import { printView, sizeFindings } from '../pipeline/output.ts';
import type { Rendering } from '../pipeline/render.ts';
import { resourcesOf, typeNameOf } from '../resource-types/resources.ts';
import { deploymentOf, exported, naming, step, type Exported } from './deployment.ts';
import { regionFindings, samRefusals } from './values.ts';

export interface CommandChoices {
  readonly shell: Shell;
  readonly withSecrets: boolean;
  readonly bucket: string;
  /** Without it, `sam` for a SAM template with local files, and `aws` for any other. */
  readonly tool?: DeployTool | undefined;
}

const SETTINGS = ['region', 'stackName'] as const;

function toolFor(root: Node, packaging: Packaging | undefined): DeployTool {
  const isSam = [...resourcesOf(root).values()].some((resource) =>
    typeNameOf(resource).startsWith('AWS::Serverless::'),
  );
  return packaging && (isSam || packaging.onlySam.length > 0) ? 'sam' : 'aws';
}

const firstOf = ({ paths }: Packaging): string => paths.slice(0, 3).join(', ') + (paths.length > 3 ? ' and more' : '');

function awsFindings(
  rendering: Rendering,
  { tags = {} }: Deployment,
  bucket: string,
  packaging?: Packaging,
): Finding[] {
  const isLarge = (): boolean => sizeFindings(printView(rendering, 'patched') ?? '').length > 0;
  return [
    ...naming(packaging?.onlySam ?? [], (list) =>
      error('cannot-export', `The AWS CLI cannot package ${list}. Use SAM.`),
    ),
    ...naming(
      Object.keys(tags).filter((key) => key.includes('=')),
      (list) => error('cannot-export', `The AWS CLI cannot pass a tag with "=" in its key: ${list}.`),
    ),
    ...(packaging
      ? step(
          !bucket,
          `Local files (${firstOf(packaging)}) must be uploaded first. Name an S3 bucket in place of ${BUCKET_PLACEHOLDER}.`,
        )
      : step(!bucket && isLarge(), 'The template is over 51,200 bytes, so the command needs an S3 bucket.')),
  ];
}

const samFindings = ({ values, tags = {} }: Deployment, packaging?: Packaging): Finding[] => [
  ...samRefusals([
    ...Object.keys(values).filter((id) => samQuote(values[id] ?? '') === undefined),
    ...samTags(tags).unwritable,
  ]),
  ...step(
    packaging,
    'This uploads local files as they are. If they must be built, run "sam build" on the template, and deploy the one that it writes.',
  ),
];

export function exportCommand(rendering: Rendering, choices: CommandChoices): Exported & { tool: DeployTool } {
  const { root, resolution } = rendering;
  if (!root || !resolution)
    return {
      text: '',
      tool: 'aws',
      findings: [error('cannot-export', 'This document is not a CloudFormation template.')],
    };
  const { shell, bucket, withSecrets } = choices;
  const { deployment, findings } = deploymentOf(
    rendering,
    { tags: true, previous: 'omitted', settings: SETTINGS },
    withSecrets,
  );
  const packaging = packagingOf(root);
  const tool = choices.tool ?? toolFor(root, packaging);
  const capabilities = capabilitiesOf(root, resolution.root, resolution.unexpanded.length > 0);
  const all = [
    ...step(!deployment.stackName, 'The stack has no name yet, so the command says my-stack. Set one above the form.'),
    ...regionFindings(rendering),
    ...(tool === 'sam' ? samFindings(deployment, packaging) : awsFindings(rendering, deployment, bucket, packaging)),
    ...findings,
  ];
  const named = { ...deployment, stackName: deployment.stackName || 'my-stack' };
  return { ...exported(all, () => deployCommand(named, { shell, capabilities, bucket, packaging, tool })), tool };
}

export function exportLink(rendering: Rendering, templateUrl: string): Exported {
  const { deployment, findings } = deploymentOf(
    rendering,
    { tags: false, previous: 'creates', settings: SETTINGS },
    false,
  );
  const packaging = rendering.root && packagingOf(rendering.root);
  const link = quickCreateLink(deployment, templateUrl);
  const refusal = !/^https:\/\/\S+$/.test(templateUrl)
    ? 'Upload the patched template to S3, and enter its https:// address.'
    : link === undefined && `The console for ${deployment.region} has no public address.`;
  const all = [
    ...findings,
    ...regionFindings(rendering),
    ...(refusal ? [error('cannot-export', refusal)] : []),
    ...step(packaging, 'The template names local files, so upload the one that "aws cloudformation package" writes.'),
  ];
  return exported(all, () => link ?? '');
}
