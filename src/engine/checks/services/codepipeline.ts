import { own } from '../../document/tree/plain.ts';
import type { Settings } from '../../query/settings.ts';
import { about, avoids, excludes, from, longest, needs, oneOf, range, unique, warns, within } from './forms.ts';
import type { Service } from './model.ts';
import { assumedBy } from './roles.ts';
import { count, is, isOtherThan, texts } from './tests.ts';

const PIPELINE = 'AWS::CodePipeline::Pipeline';
const ACTIONS = 'Stages.*.Actions.*';

/** For AWS's common providers: the categories that each has, with the keys of `Configuration` that it needs. */
const PROVIDERS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  CloudFormation: { Deploy: 'ActionMode StackName' },
  CodeBuild: { Build: 'ProjectName', Test: 'ProjectName' },
  CodeCommit: { Source: 'RepositoryName BranchName' },
  CodeDeploy: { Deploy: 'ApplicationName DeploymentGroupName' },
  CodeStarSourceConnection: { Source: 'ConnectionArn FullRepositoryId BranchName' },
  ECR: { Source: 'RepositoryName' },
  ECS: { Deploy: 'ClusterName ServiceName' },
  Lambda: { Invoke: 'FunctionName', Deploy: '' },
  Manual: { Approval: '' },
  S3: { Source: 'S3Bucket S3ObjectKey', Deploy: 'BucketName Extract' },
};

const categoriesOf = (action: Settings) =>
  is(action, 'ActionTypeId.Owner', 'AWS') ? own(PROVIDERS, action.text('ActionTypeId.Provider')) : undefined;

function missingKey(action: Settings): string | undefined {
  const keys = own(categoriesOf(action) ?? {}, action.text('ActionTypeId.Category')) ?? '';
  const missing = keys.split(' ').find((key) => key && !action.keys('Configuration').includes(key));
  return missing && `It has no ${missing}.`;
}

const actionsOf = (pipeline: Settings): Settings[] =>
  pipeline.items('Stages').flatMap((stage) => stage.items('Actions'));
const orderOf = (action: Settings): number => Number(action.text('RunOrder', '1'));

const readsTooEarly = (stage: Settings): boolean =>
  stage
    .items('Actions')
    .some((reader) =>
      stage
        .items('Actions')
        .some(
          (maker) =>
            orderOf(maker) >= orderOf(reader) &&
            texts(maker, 'OutputArtifacts', 'Name').some((name) =>
              texts(reader, 'InputArtifacts', 'Name').includes(name),
            ),
        ),
    );

const namespacesOf = (pipeline: Settings): string[] =>
  actionsOf(pipeline)
    .map((one) => one.text('Namespace'))
    .filter(Boolean);

export const CODEPIPELINE: Service = {
  agreement: { [PIPELINE]: [assumedBy('RoleArn', 'codepipeline')] },
  inside: {
    [PIPELINE]: from(
      'reports',
      unique('Stages', 'Name'),
      about(
        'Stages',
        (it) => new Set(namespacesOf(it)).size < namespacesOf(it).length,
        'Each action needs a Namespace of its own',
      ),
      about(
        'Stages',
        (it) =>
          it
            .items('Stages')[0]
            ?.items('Actions')
            .some((one) => isOtherThan(one, 'ActionTypeId.Category', 'Source')),
        'The first stage holds only sources',
      ),
      within(
        'Stages.*',
        avoids('Name', /[^\w.@-]/, 'It takes letters, digits and _ . @ -'),
        unique('Actions', 'Name'),
        about('Actions', readsTooEarly, 'An action needs a higher RunOrder than the one whose artifact it reads'),
      ),
      within(
        ACTIONS,
        range('RunOrder', 1, 999),
        warns(
          about(
            'Configuration.PrimarySource',
            (it, on) => !it.has(on) && count(it, 'InputArtifacts') > 1,
            'Several inputs need it',
            'ActionTypeId.Provider=CodeBuild',
          ),
        ),
        within('Configuration', longest('ParameterOverrides', 1000)),
        within('OutputArtifacts.*', avoids('Name', /[^\w-]/, 'It takes letters, digits, _ and -')),
        warns(
          about(
            'ActionTypeId.Category',
            (it, on) => {
              const categories = categoriesOf(it);
              return categories && !Object.hasOwn(categories, it.text(on));
            },
            'The provider has no action of this category',
          ),
        ),
        about('Configuration', missingKey, 'The provider needs this key'),
        within('Configuration', needs('ChangeSetName', 'ActionMode=CHANGE_SET_*')),
        {
          each: 'Configuration.*',
          on: '',
          when: (it, self) =>
            Array.from((it.value()?.text ?? '').matchAll(/#\{([\w@-]+)\./g)).some(
              ([, name = '']) => !['codepipeline', 'variables', ...namespacesOf(it.of(self))].includes(name),
            ),
          says: 'A variable starts with the Namespace of an action.',
        },
        {
          on: 'Region',
          when: (it, self, region) => !!region && isOtherThan(it, 'Region', region) && it.of(self).has('ArtifactStore'),
          says: 'An action in another region needs ArtifactStores, with one for each region.',
        },
        warns(
          about(
            'Configuration.RoleArn',
            (it, on) =>
              it.target(on)?.type === 'AWS::IAM::Role'
                ? !it.value(on)?.text.endsWith('.Arn}')
                : /^(?!arn:|#\{)./.test(it.text(on)),
            'It takes the ARN of a role, so the action would fail,',
            'ActionTypeId.Provider=CloudFormation',
          ),
        ),
      ),
      {
        on: 'ArtifactStores',
        when: (it, _, region) =>
          !!region && it.has('ArtifactStores') && !texts(it, 'ArtifactStores', 'Region').includes(region),
        says: "One store is in the stack's own region.",
      },
      excludes('Variables Triggers', 'PipelineType=V1'),
      oneOf('ExecutionMode', 'SUPERSEDED', 'PipelineType=V1'),
      {
        each: 'Triggers.*.GitConfiguration',
        on: 'SourceActionName',
        when: (it, self) =>
          !actionsOf(it.of(self)).some(
            (one) =>
              is(one, 'Name', it.text('SourceActionName')) &&
              is(one, 'ActionTypeId.Provider', 'CodeStarSourceConnection'),
          ),
        says: 'It has to name an action of the provider CodeStarSourceConnection.',
      },
    ),
    'AWS::CodePipeline::Webhook': from(
      'reports',
      needs('AuthenticationConfiguration.SecretToken', 'Authentication=GITHUB_HMAC'),
    ),
  },
};
