// The exports that an update changes or removes.
import { disclose, isSecret } from '../findings/disclose.ts';
import { argumentOf, FN } from '../document/tree/functions.ts';
import type { Place } from '../findings/problem.ts';
import { child, entriesOf, nodeAt, type Node } from '../document/tree/tree.ts';
import type { Stack } from '../pipeline/stack.ts';
import { fingerprint, isSame, piecesOf } from '../resolve/normal-form.ts';
import { placeOfEntry } from './describe.ts';
import type { Flag } from './model.ts';
import type { Movements } from './movements.ts';
import { merged, startedBy, type Shift } from './shift.ts';

export interface ExportChange {
  /** Its output in the old version: `Outputs.VpcId`, or `Network/Outputs.VpcId`. */
  readonly id: string;
  /** The same as an `Offer` names it: `Network/VpcId`. */
  readonly output: string;
  readonly name: Node;
  readonly isRemoved: boolean;
  readonly shift: Shift;
  readonly place: Place | undefined;
}

function exportsOf({ resolution }: Stack): Map<string, { output: string; name: Node; value: Node | undefined }> {
  return new Map(
    [...entriesOf(child(resolution.root, 'Outputs'))].flatMap(([output, node]) => {
      const name = nodeAt(node, ['Export', 'Name']);
      return name ? [[fingerprint(name), { output, name, value: child(node, 'Value') }]] : [];
    }),
  );
}

const exportAt = ({ prefix }: Stack, output: string) => ({ id: `${prefix}Outputs.${output}`, output: prefix + output });

export function exportChanges(movements: Movements): ExportChange[] {
  const { before, after } = movements;
  const now = exportsOf(after);
  return [...exportsOf(before)].flatMap(([key, { output, name, value }]) => {
    const next = now.get(key);
    const entry = ['Outputs', next?.output ?? output];
    const shift = !next
      ? (movements.at(entry, []) ?? startedBy())
      : isSame(value, next.value)
        ? movements.within(next.value)
        : merged([movements.at(entry, ['Value']), startedBy()]);
    if (!shift || (next && shift.certainty === 'unlikely')) return [];
    const place = placeOfEntry(after, 'Outputs', next?.output ?? output);
    return { ...exportAt(before, output), name, isRemoved: !next, shift, place };
  });
}

/** The exports of a nested stack that goes. */
export const exportsGone = (stack: Stack, shift: Shift): ExportChange[] =>
  Array.from(exportsOf(stack).values(), ({ output, name }) => ({
    ...exportAt(stack, output),
    name,
    isRemoved: true,
    shift,
    place: undefined,
  }));

/** As `Sub` would have it: `${AWS::StackName}-vpc`. */
function nameText(name: Node): string {
  const text = piecesOf(name)
    .map((piece) =>
      typeof piece === 'string'
        ? piece
        : `\${${disclose(argumentOf(piece.node, FN.Ref) ?? piece.node, { bare: true })}}`,
    )
    .join('');
  return disclose({ text, secret: isSecret(name) }, { bare: true, length: 255 });
}

export const exportText = ({ name, isRemoved, shift }: ExportChange): string =>
  `The export ${nameText(name)} ${isRemoved ? 'is removed' : shift.certainty === 'certain' ? 'changes its value' : 'may change its value'}.`;

export const exportFlag = (change: ExportChange): Flag => ({
  code: change.isRemoved ? 'export-removed' : 'export-changed',
  message: `${exportText(change)} The update fails if another stack imports it.`,
  id: change.id,
});
