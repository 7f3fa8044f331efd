AWSTemplateFormatVersion: '2010-09-09'
Description: The topic that the shop's alarms go to.

Parameters:
  Email:
    Type: String
    Default: ''
    Description: Who is told of an alarm. Leave it empty for nobody.

Conditions:
  HasEmail: !Not [!Equals [!Ref Email, '']]

Resources:
  Topic:
    Type: AWS::SNS::Topic

  Subscription:
    Type: AWS::SNS::Subscription
    Condition: HasEmail
    Properties:
      TopicArn: !Ref Topic
      Protocol: email
      Endpoint: !Ref Email

Outputs:
  TopicArn:
    Value: !Ref Topic
    Export: { Name: !Sub '${AWS::StackName}-TopicArn' }
