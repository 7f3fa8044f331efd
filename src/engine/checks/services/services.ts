// Every service that has rules. A new one is a file here and a row below.
import { ACM } from './acm.ts';
import { API_GATEWAY } from './api-gateway.ts';
import { APPSYNC } from './appsync.ts';
import { AUTO_SCALING } from './auto-scaling.ts';
import { BACKUP } from './backup.ts';
import { BROKERS } from './brokers.ts';
import { CFN_INIT } from './cfn-init.ts';
import { CLOUDFRONT } from './cloudfront.ts';
import { CODE } from './code.ts';
import { CODEPIPELINE } from './codepipeline.ts';
import { COGNITO } from './cognito.ts';
import { DYNAMODB } from './dynamodb.ts';
import { EC2 } from './ec2.ts';
import { ECS } from './ecs.ts';
import { EFS } from './efs.ts';
import { EKS } from './eks.ts';
import { ELASTICACHE } from './elasticache.ts';
import { ELB } from './elb.ts';
import { EVENTS } from './events.ts';
import { FIREHOSE } from './firehose.ts';
import { GLUE } from './glue.ts';
import { GOVERNANCE } from './governance.ts';
import { GUARDDUTY } from './guardduty.ts';
import { IAM } from './iam.ts';
import { KMS } from './kms.ts';
import { LAMBDA } from './lambda.ts';
import { MESSAGING } from './messaging.ts';
import { MONITORING } from './monitoring.ts';
import { NAMES } from './names.ts';
import { OPENSEARCH } from './opensearch.ts';
import { POLICIES } from './policies.ts';
import { RDS } from './rds.ts';
import { RDS_VALUES } from './rds.values.ts';
import { REDSHIFT } from './redshift.ts';
import { REFERENCES } from './references.ts';
import { ROUTE53 } from './route53.ts';
import { S3 } from './s3.ts';
import { S3_LIFECYCLE } from './s3.lifecycle.ts';
import { SES } from './ses.ts';
import { SSM } from './ssm.ts';
import { STEP_FUNCTIONS } from './step-functions.ts';
import { TRANSFERS } from './transfers.ts';
import { WAF } from './waf.ts';
import type { Service } from './model.ts';

export const SERVICES: readonly Service[] = [
  ACM,
  API_GATEWAY,
  APPSYNC,
  AUTO_SCALING,
  BACKUP,
  BROKERS,
  CFN_INIT,
  CLOUDFRONT,
  CODE,
  CODEPIPELINE,
  COGNITO,
  DYNAMODB,
  EC2,
  ECS,
  EFS,
  EKS,
  ELASTICACHE,
  ELB,
  EVENTS,
  FIREHOSE,
  GLUE,
  GOVERNANCE,
  GUARDDUTY,
  IAM,
  KMS,
  LAMBDA,
  MESSAGING,
  MONITORING,
  NAMES,
  OPENSEARCH,
  POLICIES,
  RDS,
  RDS_VALUES,
  REDSHIFT,
  REFERENCES,
  ROUTE53,
  S3,
  S3_LIFECYCLE,
  SES,
  SSM,
  STEP_FUNCTIONS,
  TRANSFERS,
  WAF,
];
