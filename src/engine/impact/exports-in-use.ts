// CloudFormation refuses to change or remove an export that another stack imports.
import { own } from '../document/tree/plain.ts';
import { textOf } from '../document/tree/scalars.ts';
import type { Update } from '../pipeline/baseline.ts';
import { literalOf } from '../pipeline/crossing.ts';
import { nestedIn } from '../pipeline/deployed.ts';
import { isExport, wantsOf } from '../pipeline/links.ts';
import { someOf } from '../review/text.ts';
import type { Effect } from './effects.ts';
import { exportText, type ExportChange } from './exports.ts';
import { impactOf } from './impacts.ts';
import type { ResourceImpact } from './model.ts';
import { verdictIf } from './outcome.ts';

/** The stacks that import it by the facts, other than those of the project that are known to. */
function outsiders({ name }: ExportChange, { before }: Update, insiders: readonly Update[]): string[] {
  const { importers = {}, stacks = [] } = before?.rendering.stack?.account?.facts ?? {};
  const known = insiders.flatMap((update) => {
    const root = update.before?.rendering.inputs.stackName ?? '';
    const nested = nestedIn(stacks.find((one) => one.name === root) ?? { name: root }, stacks);
    return [root, ...Array.from(nested.values(), (one) => one.name)];
  });
  return (own(importers, textOf(literalOf(name)) ?? '') ?? []).filter((importer) => !known.includes(importer));
}

/** A row for the export, if it is deployed as an import: by one of the `updates` of its project, or by the facts. */
export function exportInUse(change: ExportChange, update: Update, updates: readonly Update[]): ResourceImpact[] {
  const { stack, environment } = update;
  const inside = updates.flatMap((other) => {
    const taken = other.before?.imports.find(
      ({ from }) => isExport(from) && from.stack === stack && from.output === change.output,
    );
    if (!taken || other.environment !== environment) return [];
    const next = other.after?.rendering;
    return {
      other,
      name: other.stack,
      goesOn: next !== undefined && (!next.stack || wantsOf(next).has(taken.from.key)),
    };
  });
  const insiders = inside.map(({ other }) => other);
  const outside = outsiders(change, update, insiders);
  const importers = [...inside, ...outside.map((name) => ({ name, goesOn: true }))];
  if (importers.length === 0) return [];
  const staying = importers.filter(({ goesOn }) => goesOn);
  const names = someOf((staying.length > 0 ? staying : importers).map(({ name }) => name));
  const advice =
    staying.length > 0
      ? `It is imported by ${names}, so CloudFormation refuses that. Deploy a new export beside it, move the importers to that one, then drop the old.`
      : `It is imported by ${names} until that is updated too. Deploy ${names} first, or this update is refused.`;
  const { id, shift, place } = change;
  const isCertain = staying.length > 0 && (change.isRemoved || shift.certainty === 'certain');
  const outcome = verdictIf(isCertain, 'refused');
  const others = importers.map(
    ({ name, goesOn }) => ({ id: '', stack: name, fate: goesOn ? 'stays' : 'lets-go' }) as const,
  );
  const refusal = { kind: 'export-in-use', others } as const;
  const effect: Effect = { path: [], shift, refusal, message: `${exportText(change)} ${advice}`, ...outcome };
  return [impactOf({ id, name: id, type: 'Export', place }, [effect], [])];
}
