// Every service that has rules. A new one is a file here and a row below.
import { ACM } from './acm.ts';
import { API_GATEWAY } from './api-gateway.ts';
import { API_GATEWAY_VALUES } from './api-gateway.values.ts';
import { APP_RUNNER } from './app-runner.ts';
import { APPSYNC } from './appsync.ts';
import { APPSYNC_VALUES } from './appsync.values.ts';
import { AUTO_SCALING } from './auto-scaling.ts';
import { AUTO_SCALING_VALUES } from './auto-scaling.values.ts';
import { BACKUP } from './backup.ts';
import { BATCH } from './batch.ts';
import { BEANSTALK } from './beanstalk.ts';
import { BROKERS } from './brokers.ts';
import { CFN_INIT } from './cfn-init.ts';
import { CLOUD_MAP } from './cloud-map.ts';
import { CLOUDFRONT } from './cloudfront.ts';
import { CLOUDFRONT_VALUES } from './cloudfront.values.ts';
import { CLOUDTRAIL } from './cloudtrail.ts';
import { CLOUDWATCH } from './cloudwatch.ts';
import { CODE } from './code.ts';
import { CODEPIPELINE } from './codepipeline.ts';
import { COGNITO } from './cognito.ts';
import { CONFIG } from './config.ts';
import { DYNAMODB } from './dynamodb.ts';
import { EC2_INSTANCES } from './ec2.instances.ts';
import { EC2_LINKS } from './ec2.links.ts';
import { EC2_NETWORK } from './ec2.network.ts';
import { EC2 } from './ec2.ts';
import { ECR } from './ecr.ts';
import { ECS } from './ecs.ts';
import { ECS_VALUES } from './ecs.values.ts';
import { EFS } from './efs.ts';
import { EKS } from './eks.ts';
import { ELASTICACHE } from './elasticache.ts';
import { ELB_ATTRIBUTES } from './elb.attributes.ts';
import { ELB } from './elb.ts';
import { ELB_VALUES } from './elb.values.ts';
import { EVENTS } from './events.ts';
import { FIREHOSE } from './firehose.ts';
import { GLUE } from './glue.ts';
import { GOVERNANCE } from './governance.ts';
import { GUARDDUTY } from './guardduty.ts';
import { IAM } from './iam.ts';
import { IDENTIFIERS } from './identifiers.ts';
import { KMS } from './kms.ts';
import { LAMBDA } from './lambda.ts';
import { LAMBDA_VALUES } from './lambda.values.ts';
import { LOGS } from './logs.ts';
import { MESSAGING } from './messaging.ts';
import { NAMES } from './names.ts';
import { OPENSEARCH } from './opensearch.ts';
import { POLICIES } from './policies.ts';
import { RDS } from './rds.ts';
import { RDS_VALUES } from './rds.values.ts';
import { REDSHIFT } from './redshift.ts';
import { REFERENCES } from './references.ts';
import { ROUTE53 } from './route53.ts';
import { ROUTE53_VALUES } from './route53.values.ts';
import { S3_LIFECYCLE } from './s3.lifecycle.ts';
import { S3 } from './s3.ts';
import { SES } from './ses.ts';
import { SSM } from './ssm.ts';
import { STEP_FUNCTIONS } from './step-functions.ts';
import { TRANSFERS } from './transfers.ts';
import { WAF } from './waf.ts';
import { WAF_VALUES } from './waf.values.ts';
import type { Service } from './model.ts';

export const SERVICES: readonly Service[] = [
  ACM,
  API_GATEWAY,
  API_GATEWAY_VALUES,
  APPSYNC,
  APPSYNC_VALUES,
  APP_RUNNER,
  AUTO_SCALING,
  AUTO_SCALING_VALUES,
  BACKUP,
  BATCH,
  BEANSTALK,
  BROKERS,
  CFN_INIT,
  CLOUDFRONT,
  CLOUDFRONT_VALUES,
  CLOUD_MAP,
  CODE,
  CODEPIPELINE,
  COGNITO,
  DYNAMODB,
  EC2,
  EC2_INSTANCES,
  EC2_LINKS,
  EC2_NETWORK,
  ECR,
  ECS,
  ECS_VALUES,
  EFS,
  EKS,
  ELASTICACHE,
  ELB,
  ELB_ATTRIBUTES,
  ELB_VALUES,
  EVENTS,
  FIREHOSE,
  GLUE,
  GOVERNANCE,
  GUARDDUTY,
  IAM,
  IDENTIFIERS,
  KMS,
  LAMBDA,
  LAMBDA_VALUES,
  MESSAGING,
  CLOUDWATCH,
  LOGS,
  CLOUDTRAIL,
  CONFIG,
  NAMES,
  OPENSEARCH,
  POLICIES,
  RDS,
  RDS_VALUES,
  REDSHIFT,
  REFERENCES,
  ROUTE53,
  ROUTE53_VALUES,
  S3,
  S3_LIFECYCLE,
  SES,
  SSM,
  STEP_FUNCTIONS,
  TRANSFERS,
  WAF,
  WAF_VALUES,
];
