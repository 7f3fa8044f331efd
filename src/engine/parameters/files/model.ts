import type { Json } from '../../document/plain.ts';
import type { Finding } from '../../document/problem.ts';
import type { Path, Span } from '../../document/tree.ts';
import type { Values } from '../model.ts';

export const EXPORT_FORMATS = {
  'aws-cli': { title: 'AWS CLI (create-stack, update-stack)', file: 'parameters.json' },
  deploy: { title: 'aws cloudformation deploy', file: 'parameter-overrides.json' },
  codepipeline: { title: 'CodePipeline template configuration', file: 'configuration.json' },
  'git-sync': { title: 'Git sync deployment file', file: 'deployment.yaml' },
  sam: { title: 'samconfig.toml', file: 'samconfig.toml' },
  rain: { title: 'rain config', file: 'rain.yaml' },
  proton: { title: 'Proton spec', file: 'spec.yaml' },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

/** The values for one stack, and what else its file says about it. */
export interface ValueSet {
  /** Where a file holds several: a Proton instance, a samconfig environment, a stack. */
  readonly name?: string | undefined;
  readonly values: Values;
  /** The parameters that keep their deployed value (`UsePreviousValue`). None of them is in `values`. */
  readonly previous?: readonly string[] | undefined;
  readonly region?: string | undefined;
  readonly account?: string | undefined;
  readonly stackName?: string | undefined;
  readonly tags?: Values | undefined;
  readonly stackPolicy?: Json | undefined;
  readonly assumed?: Values | undefined;
  /** Where each value stands. The region, account and stack name go by their pseudo parameters, such as `AWS::Region`. */
  readonly spans?: ReadonlyMap<string, Span | undefined> | undefined;
  /** In a file that is a tree: where the values stand, or would. */
  readonly section?: { readonly path: Path; readonly isSam?: boolean } | undefined;
}

export interface ParameterFile {
  /** Empty when the file cannot be read. */
  readonly sets: readonly ValueSet[];
  readonly findings: readonly Finding[];
}

/** One value to write into a file. Without a text, the key is taken out. */
export interface ValueEdit {
  readonly key: string;
  readonly text: string | undefined;
}

/** What AWS shows in place of a `NoEcho` value. */
export const isMask = (text: string): boolean => /^\*{4,5}$/.test(text);
