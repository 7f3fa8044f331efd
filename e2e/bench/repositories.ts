// Generated repositories, as files by their paths.
export type Files = Record<string, string>;

export const many = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));

const role = (id: string, service: string, actions: string, resource: string) => `  ${id}Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: ${service}.amazonaws.com}
            Action: sts:AssumeRole
      Policies:
        - PolicyName: ${id}
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [${actions}]
                Resource: ${resource}
${tags(id)}`;

const tags = (id: string) => `      Tags:
        - {Key: team:stack-name, Value: !Ref AWS::StackName}
        - {Key: team:root, Value: !Ref RootName}
        - {Key: team:stage, Value: !Ref Stage}
        - {Key: team:part, Value: ${id}}
`;

const alarm = (id: string, namespace: string, metric: string, dimension: string, value: string) => `  ${id}Alarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub \${RootName} ${id} <\${Stage}> ${metric}
      AlarmDescription: !Sub The \${Stage} copy of ${id} in \${AWS::Region} needs a look.
      AlarmActions: !If [HasAlerts, [!Ref AlertTopic], !Ref AWS::NoValue]
      ComparisonOperator: GreaterThanThreshold
      Dimensions:
        - {Name: ${dimension}, Value: ${value}}
      EvaluationPeriods: 2
      MetricName: ${metric}
      Namespace: ${namespace}
      Period: 300
      Statistic: Sum
      Threshold: !If [IsLive, 1, 20]
      TreatMissingData: notBreaching
`;

const logs = (id: string, name: string) => `  ${id}Logs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      LogGroupName: !Sub ${name}
      RetentionInDays: !If [IsLive, 90, 14]
${tags(id)}`;

const worker = (id: string) => `  ${id}Queue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 180
${tags(id)}  ${id}:
    Type: AWS::Lambda::Function
    Properties:
      Description: !Sub Works through the \${Stage} queue of ${id}.
      Code: {S3Bucket: !Sub "code-\${AWS::Region}", S3Key: ${id}.zip}
      Handler: index.handler
      Runtime: python3.13
      MemorySize: !FindInMap [Sizes, !Ref Size, Memory]
      Timeout: 30
      Role: !GetAtt ${id}Role.Arn
      Environment:
        Variables:
          STAGE: !Ref Stage
          HOST: !Sub \${Stage}.\${Domain}
          QUEUE: !Ref ${id}Queue
${tags(id)}  ${id}Source:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      EventSourceArn: !GetAtt ${id}Queue.Arn
      FunctionName: !Ref ${id}
${role(id, 'lambda', 'sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes', `!GetAtt ${id}Queue.Arn`)}${logs(id, `/aws/lambda/\${${id}}`)}${alarm(id, 'AWS/Lambda', 'Errors', 'FunctionName', `!Ref ${id}`)}`;

const service = (id: string) => `  ${id}Group:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: !Sub \${Stage} ${id}
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - {IpProtocol: tcp, FromPort: 3000, ToPort: 3000, CidrIp: 10.0.0.0/16}
${tags(id)}  ${id}Task:
    Type: AWS::ECS::TaskDefinition
    Properties:
      Cpu: "512"
      Memory: "1024"
      NetworkMode: awsvpc
      RequiresCompatibilities: [FARGATE]
      ExecutionRoleArn: !GetAtt ${id}Role.Arn
      ContainerDefinitions:
        - Name: web
          Image: !Sub \${AWS::AccountId}.dkr.ecr.\${AWS::Region}.amazonaws.com/${id.toLowerCase()}:latest
          PortMappings: [{ContainerPort: 3000}]
          Environment:
${many(8, (at) => `            - {Name: SETTING_${at}, Value: !Sub "https://part${at}.\${Stage}.\${Domain}"}\n`).join('')}          LogConfiguration:
            LogDriver: awslogs
            Options:
              awslogs-group: !Ref ${id}Logs
              awslogs-region: !Ref AWS::Region
              awslogs-stream-prefix: web
${tags(id)}  ${id}:
    Type: AWS::ECS::Service
    Properties:
      Cluster: !Ref RootName
      DesiredCount: !If [IsLive, 4, 1]
      LaunchType: FARGATE
      TaskDefinition: !Ref ${id}Task
      NetworkConfiguration:
        AwsvpcConfiguration:
          SecurityGroups: [!GetAtt ${id}Group.GroupId]
          Subnets: [!Ref Subnet]
${tags(id)}${role(id, 'ecs-tasks', 'logs:CreateLogStream, logs:PutLogEvents', `!GetAtt ${id}Logs.Arn`)}${logs(id, `/\${RootName}/${id}`)}${alarm(id, 'AWS/ECS', 'CPUUtilization', 'ServiceName', `!GetAtt ${id}.Name`)}`;

const store = (id: string) => `  ${id}:
    Type: AWS::S3::Bucket
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BucketName: !Sub \${RootName}-${id.toLowerCase()}
      VersioningConfiguration: {Status: !If [IsLive, Enabled, Suspended]}
${tags(id)}  ${id}Table:
    Type: AWS::DynamoDB::Table
    Condition: IsLive
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
      KeySchema: [{AttributeName: id, KeyType: HASH}]
${tags(id)}  ${id}Setting:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /\${RootName}/${id}/bucket
      Type: String
      Value: !Ref ${id}
${alarm(id, 'AWS/S3', '5xxErrors', 'BucketName', `!Ref ${id}`)}`;

const FIELDS = {
  Stage: 'Type: String, AllowedValues: [testing, staging, production], Default: testing',
  Size: 'Type: String, AllowedValues: [small, medium, large], Default: small',
  RootName: 'Type: String',
  Domain: 'Type: String, Default: example.com',
  AlertTopic: 'Type: String, Default: ""',
  Vpc: 'Type: AWS::EC2::VPC::Id',
  Subnet: 'Type: AWS::EC2::Subnet::Id',
};

const nested = (index: number) => `  Child${index}:
    Type: AWS::CloudFormation::Stack
    Properties:
      TemplateURL: !Sub https://templates-\${AWS::Region}.s3.amazonaws.com/stacks/part${index}.yaml
      Parameters:
${Object.keys(FIELDS)
  .map((id) => `        ${id}: !Ref ${id}\n`)
  .join('')}`;

/** One to three applications of five resources or so, which no other template has under the same names. */
function template(index: number, children: readonly number[] = []): string {
  const kinds = [worker, service, store];
  const ids = many(1 + (index % 3), (at) => `App${index}Part${at}`);
  return `AWSTemplateFormatVersion: "2010-09-09"
Description: Part ${index} of the platform.
Parameters:
${Object.entries(FIELDS)
  .map(([id, declaration]) => `  ${id}: {${declaration}}\n`)
  .join('')}Mappings:
  Sizes: {small: {Memory: 256}, medium: {Memory: 512}, large: {Memory: 2048}}
Conditions:
  IsLive: !Equals [!Ref Stage, production]
  HasAlerts: !Not [!Equals [!Ref AlertTopic, ""]]
Resources:
${ids.map((id, at) => kinds[((index >> 1) + at) % 3](id)).join('')}${children.map(nested).join('')}Outputs:
  First: {Value: !Ref ${ids[0]}}
`;
}

/** 157 templates. One root nests 90 of them, five deep, in three stages of two regions each. The other 66 stand on their own. */
export function nestedRepository(): Files {
  const childrenOf = (index: number) => many(3, (at) => index * 3 + at + 1).filter((child) => child <= 90);
  const environments = ['testing', 'staging', 'production'].flatMap((Stage) =>
    ['us-east-1', 'eu-west-1'].map((region) => ({
      name: `${Stage}-${region}`,
      region,
      account: '111122223333',
      stackName: `platform-${Stage}`,
      values: {
        Stage,
        Size: Stage === 'production' ? 'large' : 'small',
        RootName: `platform-${Stage}-${region}`,
        AlertTopic: `arn:aws:sns:${region}:111122223333:${Stage}-alerts`,
        Vpc: 'vpc-0123456789abcdef0',
        Subnet: 'subnet-0123456789abcdef0',
      },
    })),
  );
  const project = { stacks: [{ template: 'stacks/part0.yaml', environments }], templates: ['others'] };
  return Object.fromEntries([
    ['cfn-tailor.json', JSON.stringify(project)],
    ...many(91, (at) => [`stacks/part${at}.yaml`, template(at, childrenOf(at))]),
    ...many(66, (at) => [`others/part${at + 91}.yaml`, template(at + 91)]),
  ]);
}

export const flatRepository = (count: number): Files =>
  Object.fromEntries(many(count, (at) => [`part${at}.yaml`, template(at)]));

/** Each stack imports from the one before it. With `isChanged`, each has an edit and the first a replacement. */
export function linkedStacks(count: number, isChanged: boolean): Files {
  const stack = (at: number) => `Resources:
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: queue-${at}${isChanged && at === 0 ? '-new' : ''}
      VisibilityTimeout: ${isChanged ? 60 : 30}
  Setting:
    Type: AWS::SSM::Parameter
    Properties:
      Name: /settings/${at}
      Type: String
      Value: ${at === 0 ? 'none' : `!ImportValue queue-${at - 1}`}
Outputs:
  Queue: {Value: !GetAtt Queue.Arn, Export: {Name: queue-${at}}}
`;
  const stacks = many(count, (at) => ({
    template: `stack${at}.yaml`,
    environments: [{ name: 'prod', region: 'eu-west-1', stackName: `stack${at}` }],
  }));
  return Object.fromEntries([
    ['cfn-tailor.json', JSON.stringify({ stacks })],
    ...many(count, (at) => [`stack${at}.yaml`, stack(at)]),
  ]);
}

/** Each condition reads a field without a value and the condition before it, and has a resource. */
export const chainedConditions = (count: number) => `Parameters:
${many(count, (at) => `  P${at}: {Type: String}\n`).join('')}Conditions:
  C0: !Equals [!Ref P0, "on"]
${many(count - 1, (at) => `  C${at + 1}: !${at % 2 ? 'And' : 'Or'} [!Condition C${at}, !Equals [!Ref P${at + 1}, "on"]]\n`).join('')}Resources:
${many(count, (at) => `  Queue${at}:\n    Type: AWS::SQS::Queue\n    Condition: C${at}\n    Properties:\n      DelaySeconds: !If [C${at >> 1}, 10, 20]\n`).join('')}`;

/** All in one policy, which is the validator's worst case. It is too long for IAM, and the check says so. */
export const manyStatements = (count: number) => `Resources:
  Policy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
${many(count, (at) => `          - Effect: Allow\n            Action: [s3:GetObject, s3:List*]\n            Resource: !Sub arn:\${AWS::Partition}:s3:::bucket-${at}/*\n`).join('')}`;
