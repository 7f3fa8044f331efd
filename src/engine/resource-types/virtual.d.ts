// This module is made by src/build/data.ts.
declare module 'virtual:data' {
  export const versions: { readonly schemas: string; readonly validator: string };
  export const typeNames: readonly string[];
  export function readData(file: string): Promise<Uint8Array<ArrayBuffer>>;
}
