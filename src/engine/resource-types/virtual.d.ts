// These modules are made by src/build/data.ts.
declare module 'virtual:data' {
  export const versions: { readonly schemas: string; readonly validator: string };
  export const typeNames: readonly string[];
  export function readData(file: string): Promise<Uint8Array<ArrayBuffer>>;
}

declare module 'virtual:aws-validator' {
  import type { ValidateConfig, ValidationReport } from '@aws/cloudformation-validate';

  export interface Engine {
    validateTemplate(template: Uint8Array, options: ValidateConfig, name: string): ValidationReport;
  }
  /** Each call starts an instance of its own. */
  export function startEngine(wasm: BufferSource): Promise<Engine>;
}
