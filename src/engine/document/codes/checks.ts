export type ChecksCode =
  | `aws-${string}`
  | 'invalid-enum'
  | 'missing-property'
  | 'unknown-attribute'
  | 'unknown-property'
  | 'unknown-type'
  | 'wrong-type';
