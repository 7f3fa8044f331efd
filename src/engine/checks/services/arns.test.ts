import { expect, test } from 'vitest';
import { loadType } from '../../resource-types/catalog.ts';
import { REF_IS_NO_ARN } from './arns.ts';

test.each([...REF_IS_NO_ARN])("by AWS's data, only GetAtt gives the ARN of %s", async (name) => {
  const { refReturns, attributes } = await loadType(name);
  expect(refReturns.join()).toMatch(/^(?!.*arn)./i);
  expect(attributes).toHaveProperty('Arn');
});
