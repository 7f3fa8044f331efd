interface Partition {
  readonly name: string;
  readonly urlSuffix: string;
  /** Absent where the console has no public address. */
  readonly consoleHost?: string;
}

const COMMERCIAL: Partition = { name: 'aws', urlSuffix: 'amazonaws.com', consoleHost: 'console.aws.amazon.com' };

const BY_PREFIX: readonly (readonly [prefix: string, partition: Partition])[] = [
  ['cn-', { name: 'aws-cn', urlSuffix: 'amazonaws.com.cn', consoleHost: 'console.amazonaws.cn' }],
  ['us-gov-', { name: 'aws-us-gov', urlSuffix: 'amazonaws.com', consoleHost: 'console.amazonaws-us-gov.com' }],
  ['eusc-', { name: 'aws-eusc', urlSuffix: 'amazonaws.eu' }],
  ['us-iso-', { name: 'aws-iso', urlSuffix: 'c2s.ic.gov' }],
  ['us-isob-', { name: 'aws-iso-b', urlSuffix: 'sc2s.sgov.gov' }],
  ['eu-isoe-', { name: 'aws-iso-e', urlSuffix: 'cloud.adc-e.uk' }],
  ['us-isof-', { name: 'aws-iso-f', urlSuffix: 'csp.hci.ic.gov' }],
];

export const partitionOf = (region: string): Partition =>
  BY_PREFIX.find(([prefix]) => region.startsWith(prefix))?.[1] ?? COMMERCIAL;

const REGION_COUNTS = {
  'us-east': 2,
  'us-west': 2,
  'ca-central': 1,
  'ca-west': 1,
  'mx-central': 1,
  'sa-east': 1,
  'eu-west': 3,
  'eu-central': 2,
  'eu-north': 1,
  'eu-south': 2,
  'il-central': 1,
  'me-south': 1,
  'me-central': 1,
  'af-south': 1,
  'ap-east': 2,
  'ap-south': 2,
  'ap-northeast': 3,
  'ap-southeast': 7,
  'cn-north': 1,
  'cn-northwest': 1,
  'us-gov-east': 1,
  'us-gov-west': 1,
  'eusc-de-east': 1,
};

/** Offered in the page. Any other region can be typed. */
export const REGIONS: readonly string[] = Object.entries(REGION_COUNTS).flatMap(([area, count]) =>
  Array.from({ length: count }, (_, index) => `${area}-${index + 1}`),
);
