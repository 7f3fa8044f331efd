// Turns the errors of `yaml` into data. Its codes are too coarse, so this is the one place that reads its sentences.
import type { ErrorCode, YAMLError } from 'yaml';

export interface Mistake {
  readonly code: ErrorCode;
  /** What a line break or the end of the text has cut off. */
  readonly leftOpen: 'quote' | 'bracket' | undefined;
  /** Without a full stop, and without any of the text, which may be a secret. */
  readonly sentence: string;
  readonly pos: readonly [start: number, end: number];
}

function leftOpenBy({ code, message }: YAMLError): Mistake['leftOpen'] {
  if (code === 'MISSING_CHAR' && message.includes('quote')) return 'quote';
  return (code === 'MISSING_CHAR' || code === 'BAD_INDENT') && message.startsWith('Flow') ? 'bracket' : undefined;
}

export const mistakeOf = (problem: YAMLError): Mistake => ({
  code: problem.code,
  leftOpen: leftOpenBy(problem),
  sentence: problem.message.replace(/(in YAML \w+): .*/s, '$1'),
  pos: problem.pos,
});
