// What crosses to the place where Guard runs, which is a worker of its own. It is all plain data.
export interface PolicyJob {
  /** The text of each rule file. */
  readonly policies: readonly string[];
  /** As JSON. */
  readonly template: string;
}

export interface RuleFailure {
  /** An index into the job's `policies`. */
  readonly policy: number;
  /** Empty for the clauses that stand outside any rule. */
  readonly rule: string;
  readonly message: string;
  /** From the root of the template. Empty when Guard names no place. */
  readonly path: readonly string[];
}

/** A rule file that Guard could not use. Lines and columns count from 1. */
export interface PolicyError {
  readonly policy: number;
  readonly message: string;
  readonly line: number;
  readonly column: number;
}

export interface PolicyOutcome {
  readonly failures: readonly RuleFailure[];
  readonly errors: readonly PolicyError[];
}

/** Runs `evaluatePolicies` where it can be stopped. Rejects when it was, or when it trapped, and starts afresh next time. */
export type PolicyRunner = (job: PolicyJob) => Promise<PolicyOutcome>;
