AWSTemplateFormatVersion: '2010-09-09'
Description: The shop's network, with two private subnets.

Parameters:
  VpcCidr:
    Type: String
    Default: 10.10.0.0/16
    Description: The addresses of the VPC. Each subnet takes a /24 of them.
    AllowedPattern: '(\d{1,3}\.){3}\d{1,3}/(1[6-9]|2[0-2])'
    ConstraintDescription: Give a range between /16 and /22, such as 10.10.0.0/16.

Resources:
  Vpc:
    Type: AWS::EC2::VPC
    Properties:
      CidrBlock: !Ref VpcCidr
      EnableDnsHostnames: true

  SubnetA:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      CidrBlock: !Select [0, !Cidr [!Ref VpcCidr, 2, 8]]
      AvailabilityZone: !Select [0, !GetAZs '']

  SubnetB:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      CidrBlock: !Select [1, !Cidr [!Ref VpcCidr, 2, 8]]
      AvailabilityZone: !Select [1, !GetAZs '']

Outputs:
  VpcId:
    Value: !Ref Vpc
    Export: { Name: !Sub '${AWS::StackName}-VpcId' }
  VpcCidr:
    Value: !Ref VpcCidr
    Export: { Name: !Sub '${AWS::StackName}-VpcCidr' }
  SubnetIds:
    Value: !Join [',', [!Ref SubnetA, !Ref SubnetB]]
    Export: { Name: !Sub '${AWS::StackName}-SubnetIds' }
