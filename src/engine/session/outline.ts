// Small, plain summaries of a rendering, which more than one job sends to the page.
import type { Rendering } from '../pipeline/render.ts';
import { secretInputsOf } from '../sources/secret-inputs.ts';

/** What a stack's template says about secrets. */
export interface Sighting {
  readonly stack: string;
  readonly fields: readonly { readonly id: string; readonly noEcho: boolean }[];
  readonly secretInputs: readonly string[];
}

/** Nothing while the template cannot be read. */
export function sightingOf(stack: string, rendering: Rendering): Sighting | undefined {
  if (!rendering.root && !rendering.source.form) return undefined;
  const fields = (rendering.form?.fields ?? []).map(({ id, noEcho }) => ({ id, noEcho }));
  return { stack, fields, secretInputs: secretInputsOf(rendering) };
}

export interface NestedTemplate {
  /** `Network/Vpc` */
  readonly id: string;
  /** The resource that makes it. For a stack set, `id` has a region after that. */
  readonly owner: string;
  /** The end of its `TemplateURL`. */
  readonly wanted: string;
  readonly file: string | undefined;
  readonly isRendered: boolean;
}

/** What the page shows of a stack that is not in view. */
export interface Outline {
  readonly children: readonly NestedTemplate[];
  readonly sighting: Sighting | undefined;
}

export const childrenOf = ({ stacks }: Rendering): NestedTemplate[] =>
  stacks.flatMap(({ children }) =>
    Array.from(children.values(), ({ id, owner, wanted, file, stack }) => ({
      id,
      owner,
      wanted,
      file,
      isRendered: stack !== undefined,
    })),
  );

export const outlineOf = (stack: string, rendering: Rendering): Outline => ({
  children: childrenOf(rendering),
  sighting: sightingOf(stack, rendering),
});
