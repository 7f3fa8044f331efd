// This module is made by src/build/validator.ts.
declare module 'virtual:aws-validator' {
  import type { RuleInfo, ValidateConfig, ValidationReport } from '@aws/cloudformation-validate';

  export interface Engine {
    validateTemplate(template: Uint8Array, options: ValidateConfig, name: string): ValidationReport;
    listRules(): RuleInfo[];
  }
  export interface EngineConfig {
    readonly guardRules?: readonly { readonly name: string; readonly content: string }[];
  }
  /** Each call starts an instance of its own, which takes seconds. */
  export function startEngine(wasm: BufferSource, config: EngineConfig): Promise<Engine>;
  /** An engine with no rules but AWS's, by the quickest way that there is where it runs. */
  export function startPlainEngine(wasm: BufferSource): Promise<Engine>;
}
