// What stands against a stack before the checks of its resources. Every question that lists problems starts here.
import type { Pieces } from '../base/pieces.ts';
import { remembered } from '../base/remembered.ts';
import { withoutIgnored } from '../checks/ignored.ts';
import { judged } from '../checks/on-its-own.ts';
import { spanIn } from '../findings/locate.ts';
import { isError, type Finding } from '../findings/problem.ts';
import { rootInPieces, sizeFindings, type OutputOptions } from '../pipeline/output.ts';
import type { Rendering } from '../pipeline/rendering.ts';
import type { Stack } from '../pipeline/stack.ts';

/** A write under a resource that is gone leaves a template that renders, but without what the patch was to ensure. */
function withDeadWritesAsErrors({ stacks, findings }: Rendering): Finding[] {
  const dead = new Set(stacks.flatMap(({ patched }) => patched.deadWrites));
  return findings.map((finding) => (dead.has(finding) ? { ...finding, severity: 'error' } : finding));
}

const sizeOf = remembered((_: Stack['root'], text: Pieces): Finding[] => sizeFindings(text));

/** CloudFormation's quota holds for each template by itself, as it will be written. */
export const sizesOf = ({ stacks, failed }: Rendering, output: OutputOptions = {}): Finding[] =>
  (failed ? [] : stacks).flatMap(({ patched, document, prefix }) =>
    sizeOf(patched.root, rootInPieces(document, patched.root, output))
      // A nested template is always deployed through S3.
      .filter((finding) => prefix === '' || isError(finding))
      .map((finding) => (prefix === '' ? finding : { ...finding, span: spanIn(document.file) })),
  );

export const stackFindings = (rendering: Rendering, output: OutputOptions = {}, isHeld = false): Finding[] =>
  judged(
    withoutIgnored([...withDeadWritesAsErrors(rendering), ...sizesOf(rendering, output)], rendering, isHeld),
    rendering,
  );
