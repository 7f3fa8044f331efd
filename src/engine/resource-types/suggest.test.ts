import { describe as suite, expect, it } from 'vitest';
import { tree } from '../testing/yaml.ts';
import { describe, suggestKeys, suggestValues } from './suggest.ts';

const root = tree(`
Parameters: {Stage: {Type: String}}
Mappings: {Sizes: {dev: {Cpu: 1}, prod: {Cpu: 2}}}
Conditions: {Live: !Equals [!Ref Stage, prod]}
Resources:
  Key: {Type: AWS::KMS::Key}
  Files: {Type: AWS::S3::Bucket}
  Odd: {Type: Custom::Odd}
  Jobs:
    Type: AWS::SQS::Queue
    Properties:
      KmsMasterKeyId: !GetAtt [Key, Arn]
      DelaySeconds: !FindInMap [Sizes, !Ref Stage, Cpu]
      QueueName: !Ref Files
`);
const at = (path) => (path ? path.split('/') : []);
const labels = (suggestions) => suggestions.map(({ label }) => label);

suite('keys', () => {
  it.each([
    ['', 'Outputs'],
    ['Resources/New', 'Type'],
    ['Resources/Odd', 'Properties'],
    ['Resources/Jobs/UpdatePolicy/AutoScalingRollingUpdate', 'PauseTime'],
    ['Parameters/Stage', 'AllowedPattern'],
    ['Resources/Jobs/Properties', 'VisibilityTimeout'],
    ['Resources/Jobs/Properties/Tags/-', 'Key'],
    ['Resources/Files/Properties/CorsConfiguration/Fn::If/2/CorsRules/0', 'MaxAge'],
  ])('at "%s" include %s', async (path, key) => {
    expect(labels(await suggestKeys(root, at(path)))).toContain(key);
  });

  it('say what is required and what follows', async () => {
    const [rules] = await suggestKeys(root, at('Resources/Files/Properties/CorsConfiguration'));
    expect(rules).toMatchObject({ label: 'CorsRules', preferred: true, holds: 'list' });
    expect(rules.detail).toBe('list of CorsRule, required');
  });

  it.each(['Resources/Odd/Properties', 'Resources/Jobs/Properties/constructor', 'Resources/__proto__/Properties'])(
    'are none at %s',
    async (path) => expect(await suggestKeys(root, at(path))).toEqual([]),
  );
});

suite('values', () => {
  const queue = 'Resources/Jobs/Properties';
  it.each([
    ['Resources/New/Type', 'AWS::SNS::Topic'],
    ['Resources/Jobs/DeletionPolicy', 'Retain'],
    ['Resources/Jobs/Condition', 'Live'],
    ['Resources/Jobs/DependsOn/0', 'Files'],
    ['Resources/Files/Properties/VersioningConfiguration/Status', 'Suspended'],
    [`${queue}/FifoQueue`, 'true'],
    [`${queue}/FifoQueue/Fn::If/0`, 'Live'],
    [`${queue}/FifoQueue/Fn::If/1`, 'false'],
    [`${queue}/QueueName/Ref`, 'AWS::Region'],
    [`${queue}/QueueName/Fn::Sub`, 'Files.Arn'],
    [`${queue}/KmsMasterKeyId/Fn::GetAtt`, 'Key.KeyId'],
    [`${queue}/KmsMasterKeyId/Fn::GetAtt/1`, 'KeyId'],
    [`${queue}/DelaySeconds/Fn::FindInMap/1`, 'prod'],
    [`${queue}/DelaySeconds/Fn::FindInMap/2`, 'Cpu'],
  ])('at %s include %s', async (path, value) => {
    expect(labels(await suggestValues(root, at(path)))).toContain(value);
  });

  it('prefer the resources that a property takes, and leave out the resource itself', async () => {
    const targets = await suggestValues(root, at(`${queue}/KmsMasterKeyId/Ref`));
    expect(labels(targets.filter(({ preferred }) => preferred))).toEqual(['Key']);
    expect(labels(targets)).not.toContain('Jobs');
  });
});

suite('descriptions', () => {
  it('give a property its documentation, facts and link', async () => {
    const text = await describe(root, at('Resources/Jobs/Properties/FifoQueue'));
    expect(text).toMatch(/Required: no.*Update requires: replacement.*#cfn-sqs-queue-fifoqueue.*creates a FIFO queue/s);
  });

  it.each([
    ['Resources/Files/Type', 'aws-resource-s3-bucket.html'],
    ['Resources/Jobs/Properties/QueueName/Ref', 'Ref returns: BucketName'],
    ['Resources/Jobs/Properties/KmsMasterKeyId/Fn::GetAtt/1', '**Arn** of AWS::KMS::Key'],
    ['Resources/Jobs/DeletionPolicy', 'leaves the template'],
  ])('cover %s', async (path, part) => expect(await describe(root, at(path))).toContain(part));
});
