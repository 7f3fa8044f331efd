# A new parameter becomes a new field in the form.
- op: add
  path: /Parameters/FunctionMemory
  value:
    Type: Number
    Default: 512
    MinValue: 128
    MaxValue: 10240
    Description: Memory for every function, in MB.

# Every function, whatever id the generator gives it.
- op: merge
  target: {type: AWS::Lambda::Function}
  path: Properties
  value:
    MemorySize: !Ref FunctionMemory
    Architectures: [arm64]

# List items are chosen by name, so their order may change.
- op: append
  target: {cdkPath: Notes/HandlerRole/Resource}
  path: Properties.Policies[PolicyName=table].PolicyDocument.Statement[Sid=Items].Action
  value: dynamodb:Query

# Only in production: set Stage to prod to see it.
- op: set
  target: {type: AWS::DynamoDB::Table}
  path: DeletionPolicy
  value: Retain
  when: !Equals [!Ref Stage, prod]
