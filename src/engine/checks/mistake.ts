import type { Code } from '../document/codes/index.ts';
import type { Severity } from '../document/problem.ts';
import type { Path } from '../document/tree.ts';

/** Something wrong in the resolved template, before it is known who wrote it. */
export interface Mistake {
  readonly severity: Severity;
  readonly code: Code;
  readonly message: string;
  /** From the root of the resolved template. */
  readonly path: Path;
  /** It is about the last key of the path, and not its value. */
  readonly onKey?: boolean;
  /** The property that is missing at the path. */
  readonly missing?: string;
  /** What was probably meant in place of the key or value. */
  readonly meant?: string | undefined;
}
