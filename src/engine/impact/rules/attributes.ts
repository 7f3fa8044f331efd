// Whether an attribute that `GetAtt` reads changes with its resource.
import type { Certainty } from '../model.ts';

/** By `Type.Attribute`: the property whose change in place gives the attribute a new value. */
const FOLLOWS: ReadonlyMap<string, string> = new Map([
  ['AWS::EC2::LaunchTemplate.LatestVersionNumber', 'LaunchTemplateData'],
  ['AWS::DynamoDB::Table.StreamArn', 'StreamSpecification'],
  ['AWS::DynamoDB::GlobalTable.StreamArn', 'StreamSpecification'],
]);

/** A replacement may well land in the same place. */
const PLACE = /^(?:AvailabilityZone(?:Id)?|VpcId|CidrBlock)$/;
const IDENTIFIER = /(?:Arn|ARN|Id|ID|Name|Url)$/;

/** `properties` are those that change. */
export function attributeCertainty(
  type: string,
  attribute: string,
  properties: ReadonlySet<string>,
  isReplaced: boolean,
): Certainty {
  if (properties.has(FOLLOWS.get(`${type}.${attribute}`) ?? attribute)) return 'certain';
  if (isReplaced) return PLACE.test(attribute) ? 'possible' : 'certain';
  const isStable = PLACE.test(attribute) || (IDENTIFIER.test(attribute) && !/Version|^Outputs\./.test(attribute));
  return isStable ? 'unlikely' : 'possible';
}
