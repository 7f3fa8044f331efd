import { Command } from 'commander';
import { describeRules, didYouMean, loadType, typeNames } from '../../engine/index.ts';
import { printJson } from '../report.ts';

async function schema(name: string): Promise<void> {
  const type = await loadType(name);
  if (!type) throw new Error(`There is no resource type "${name}".${didYouMean(name, await typeNames())}`);
  printJson({ $schema: 'http://json-schema.org/draft-07/schema#', ...type, updateRules: describeRules(name) });
}

export const command = (): Command =>
  new Command('schema')
    .description("print a resource type's JSON Schema, with what updating each property requires")
    .argument('<type>', 'such as AWS::S3::Bucket')
    .action(schema);
