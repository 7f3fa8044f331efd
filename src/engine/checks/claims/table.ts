// What each type claims: by its service's rows, or else by its schema.
import { own } from '../../document/tree/plain.ts';
import type { ResourceType } from '../../resource-types/model.ts';
import { API_CLAIMS } from '../services/api-gateway.claims.ts';
import { APPSYNC_CLAIMS } from '../services/appsync.claims.ts';
import { CLOUDFRONT_CLAIMS } from '../services/cloudfront.claims.ts';
import { COGNITO_CLAIMS } from '../services/cognito.claims.ts';
import { EC2_CLAIMS } from '../services/ec2.claims.ts';
import { ECS_CLAIMS } from '../services/ecs.claims.ts';
import { ELB_CLAIMS } from '../services/elb.claims.ts';
import { LAMBDA_CLAIMS } from '../services/lambda.claims.ts';
import { OTHER_CLAIMS } from '../services/others.claims.ts';
import { ROUTE53_CLAIMS } from '../services/route53.claims.ts';
import { name, place, type Claim, type Claims } from './model.ts';

export const CLAIMS: Claims = {
  ...API_CLAIMS,
  ...APPSYNC_CLAIMS,
  ...CLOUDFRONT_CLAIMS,
  ...COGNITO_CLAIMS,
  ...EC2_CLAIMS,
  ...ECS_CLAIMS,
  ...ELB_CLAIMS,
  ...LAMBDA_CLAIMS,
  ...ROUTE53_CLAIMS,
  ...OTHER_CLAIMS,
};

/** `FunctionName` in an alias, but not the role that something runs as. */
const NAMES_PARENT = /(?<!Role|Key)(?:Id|Arn|Name|Identifier)$/;

/** Their APIs address a resource by its name, or make its ARN from it, although the schema has another identifier. */
const NAMED_UNIQUELY = new RegExp(
  `^AWS::(?:${`AmazonMQ::Broker Amplify::Branch AppMesh::\\w+ AppRunner::Service Batch::(?:ComputeEnvironment|JobQueue|SchedulingPolicy)
    CloudFormation::(?:Macro|StackSet) CodeArtifact::(?:Domain|Repository) DocDB::DBCluster Glue::Registry IAM::SAMLProvider IoT::Policy
    ImageBuilder::(?:DistributionConfiguration|ImagePipeline|InfrastructureConfiguration) KafkaConnect::\\w+ Kinesis::StreamConsumer
    MSK::(?:Cluster|Configuration|ServerlessCluster) NetworkFirewall::Firewall(?:Policy)? OpenSearchServerless::Collection
    S3Tables::TableBucket SageMaker::(?:Domain|Endpoint|EndpointConfig|Model|NotebookInstance) SSO::PermissionSet
    StepFunctions::Activity Transfer::User VpcLattice::(?:Service|ServiceNetwork|TargetGroup)`.replaceAll(
    /\s+/g,
    '|',
  )})$`,
);

/** CloudFormation tells resources apart by their primary identifier. A name beside it is only likely to be unique. */
function bySchema({ typeName, nameProperty, primaryIdentifier, properties, required = [] }: ResourceType): Claim[] {
  const isFixed = (property: string): boolean => own(properties, property)?.updateRequires === 'replacement';
  const on = nameProperty ?? primaryIdentifier.findLast((one) => !NAMES_PARENT.test(one)) ?? primaryIdentifier.at(-1);
  if (on === undefined) return [];
  const within = (all: readonly string[]): string => [...new Set(all)].filter((one) => one !== on).join(' ');
  if (primaryIdentifier.includes(on) && primaryIdentifier.every(isFixed))
    return [(nameProperty ? name : place)(on, within(primaryIdentifier), 'schema')];
  if (!nameProperty) return [];
  const parents = [...primaryIdentifier, ...required.filter((one) => NAMES_PARENT.test(one))].filter(isFixed);
  const claim = name(on, within(parents), 'service');
  return [NAMED_UNIQUELY.test(typeName) ? claim : { ...claim, isDoubtful: true }];
}

export const claimsOf = (typeName: string, type: ResourceType | undefined): readonly Claim[] =>
  own(CLAIMS, typeName) ?? (type ? bySchema(type) : []);
