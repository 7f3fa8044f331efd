# In the shape that a generator such as the CDK writes: hashed ids, and few parameters.
# Changes go in the patch file, so that they outlive the next generation.
Description: A notes API on Lambda and DynamoDB.
Parameters:
  Stage:
    Type: String
    Default: dev
    AllowedValues:
      - dev
      - prod
  AssetBucket:
    Type: String
    Default: example-build-assets
    Description: The bucket that holds the functions' code.
Resources:
  NotesTable7C1E04B2:
    Type: AWS::DynamoDB::Table
    Properties:
      AttributeDefinitions:
        - AttributeName: id
          AttributeType: S
      BillingMode: PAY_PER_REQUEST
      KeySchema:
        - AttributeName: id
          KeyType: HASH
    UpdateReplacePolicy: Delete
    DeletionPolicy: Delete
    Metadata:
      aws:cdk:path: Notes/Table/Resource
  HandlerRole5D90A3F1:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Statement:
          - Action: sts:AssumeRole
            Effect: Allow
            Principal:
              Service: lambda.amazonaws.com
        Version: "2012-10-17"
      ManagedPolicyArns:
        - !Sub arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole
      Policies:
        - PolicyName: table
          PolicyDocument:
            Statement:
              - Sid: Items
                Action:
                  - dynamodb:GetItem
                  - dynamodb:PutItem
                Effect: Allow
                Resource: !GetAtt NotesTable7C1E04B2.Arn
            Version: "2012-10-17"
    Metadata:
      aws:cdk:path: Notes/HandlerRole/Resource
  ReadHandler2B86E7C9:
    Type: AWS::Lambda::Function
    Properties:
      Code:
        S3Bucket: !Ref AssetBucket
        S3Key: notes/read.zip
      Environment:
        Variables:
          STAGE: !Ref Stage
          TABLE_NAME: !Ref NotesTable7C1E04B2
      Handler: index.handler
      MemorySize: 128
      Role: !GetAtt HandlerRole5D90A3F1.Arn
      Runtime: nodejs24.x
    Metadata:
      aws:cdk:path: Notes/ReadHandler/Resource
  ReadHandlerUrl9C7E68B2:
    Type: AWS::Lambda::Url
    Properties:
      AuthType: AWS_IAM
      TargetFunctionArn: !GetAtt ReadHandler2B86E7C9.Arn
    Metadata:
      aws:cdk:path: Notes/ReadHandler/Url/Resource
  WriteHandler91F4D05A:
    Type: AWS::Lambda::Function
    Properties:
      Code:
        S3Bucket: !Ref AssetBucket
        S3Key: notes/write.zip
      Environment:
        Variables:
          STAGE: !Ref Stage
          TABLE_NAME: !Ref NotesTable7C1E04B2
      Handler: index.handler
      MemorySize: 128
      Role: !GetAtt HandlerRole5D90A3F1.Arn
      Runtime: nodejs24.x
    Metadata:
      aws:cdk:path: Notes/WriteHandler/Resource
  WriteHandlerUrlA50D4F19:
    Type: AWS::Lambda::Url
    Properties:
      AuthType: AWS_IAM
      TargetFunctionArn: !GetAtt WriteHandler91F4D05A.Arn
    Metadata:
      aws:cdk:path: Notes/WriteHandler/Url/Resource
Outputs:
  ReadUrl:
    Value: !GetAtt ReadHandlerUrl9C7E68B2.FunctionUrl
  WriteUrl:
    Value: !GetAtt WriteHandlerUrlA50D4F19.FunctionUrl
