// Every check, in the order in which they run. Where two find the same thing, the earlier one reports it.
import { checkActions } from './check-actions.ts';
import { checkCalls } from './check-calls.ts';
import { checkOutline } from './check-outline.ts';
import { checkEveryType } from './check-every-type.ts';
import { checkResolvedEntries } from './check-resolved-entries.ts';
import { checkSchemas } from './check-schema.ts';
import { checkStatements } from './check-statements.ts';
import { checkWithValidator, startValidating } from './check-validator.ts';
import { checkYaml } from './check-yaml.ts';
import type { Check } from './model.ts';
import { checkPolicies } from './policies/check-policies.ts';

export const CHECKS: readonly Check[] = [
  { name: 'The YAML', pace: 'quick', reads: 'written', speaksFor: 'aws', run: checkYaml },
  { name: 'The sections', pace: 'quick', reads: 'written', speaksFor: 'aws', run: checkOutline },
  { name: 'The functions', pace: 'quick', reads: 'written', speaksFor: 'aws', run: checkCalls },
  { name: 'The schemas', pace: 'quick', reads: 'resolved', speaksFor: 'aws', run: checkSchemas },
  { name: 'The exports and ARNs', pace: 'quick', reads: 'resolved', speaksFor: 'aws', run: checkResolvedEntries },
  { name: 'The tags and attributes', pace: 'quick', reads: 'resolved', speaksFor: 'aws', run: checkEveryType },
  { name: 'The resource policies', pace: 'quick', reads: 'resolved', speaksFor: 'aws', run: checkStatements },
  { name: 'The IAM actions', pace: 'quick', reads: 'resolved', speaksFor: 'aws', run: checkActions },
  {
    name: "The rules of AWS's validator",
    pace: 'slow',
    reads: 'resolved',
    speaksFor: 'aws',
    start: startValidating,
    run: checkWithValidator,
  },
  {
    name: "The services' rules",
    pace: 'thorough',
    reads: 'resolved',
    speaksFor: 'aws',
    run: async (input) => (await import('./services/check-services.ts')).checkServices(input),
  },
  {
    name: "AWS's managed policies",
    pace: 'thorough',
    reads: 'resolved',
    speaksFor: 'aws',
    run: async (input) => (await import('./check-managed-policies.ts')).checkManagedPolicies(input),
  },
  {
    name: 'What only one resource can hold',
    pace: 'thorough',
    reads: 'resolved',
    speaksFor: 'aws',
    run: async (input) => (await import('./claims/check-claims.ts')).checkClaims(input),
  },
  { name: 'The policies', pace: 'slow', reads: 'resolved', speaksFor: 'team', run: checkPolicies },
];
