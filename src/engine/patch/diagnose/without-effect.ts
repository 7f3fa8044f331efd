// Says so where an operation ran without an error and still left no mark: it changed nothing, or was overwritten.
import { closeMatch, suggestion } from '../../base/close-match.ts';
import { placeOf } from '../../findings/locate.ts';
import { info, warning, type Finding } from '../../findings/problem.ts';
import { excerpt } from '../../base/text.ts';
import { entriesOf, type Node } from '../../document/tree/tree.ts';
import { reach } from '../apply/change.ts';
import type { Followed } from './follow-claims.ts';
import { spanOf, stepFix, titleOf, type Operation } from '../language/operation.ts';
import type { Outcome } from '../apply/outcome.ts';
import { placeName } from '../apply/walk.ts';

/** `root` is the template that the operation ran on. */
export function unchangedFinding(operation: Operation, { claims, matched }: Outcome, root: Node): Finding {
  const { node, path, target } = operation;
  const [claim] = claims;
  const nothing = (reason: string, key: string): Finding =>
    info('patch-unchanged', `This operation changes nothing: ${reason}.`, spanOf(node, key));
  if (target && matched.length === 0) return nothing('its target matches no resource', 'target');
  if (claim?.kind !== 'absence') {
    const lack = operation.op === 'tag' ? 'it can tag none of its resources' : 'it has nothing to write';
    return nothing(claim ? 'the template already has this value' : lack, operation.value ? 'value' : 'path');
  }
  const at = path.steps.length - claim.rest.length - 1;
  const written = path.steps[at]?.name;
  const keys = entriesOf(reach(root, claim.path.slice(0, -1))).keys();
  const isKey = written !== undefined && written === claim.path.at(-1) && !reach(root, claim.path);
  const meant = isKey ? closeMatch(written, keys) : undefined;
  const message = `This operation changes nothing: there is no ${excerpt(path.text, 200)} to remove.${suggestion(meant)}`;
  return warning('patch-unchanged', message, spanOf(node, 'path'), { fix: stepFix(operation, at, meant) });
}

/** An operation by its title and its line. */
export function mention({ item: { operation, node, patch } }: Outcome): string {
  const place = patch && node.source && placeOf(node.source, [patch.placements]);
  return `"${operation ? titleOf(operation) : ''}"${place ? ` (${place.file}:${place.range.line})` : ''}`;
}

/** What is moved lives on, and what is removed so that it can be built afresh has not been written over. */
function isOverwritten({ claim, standing, later, path }: Followed): boolean {
  if (standing !== 'broken' || !later || later.outcome.item.operation?.op === 'move') return false;
  if (claim.kind === 'value') return true;
  return (
    later.isWhole &&
    later.outcome.claims.some((other) => other.kind === 'value' && other.path.length <= (path?.length ?? 0))
  );
}

/** The outcome of an operation that changed something, given what became of its claims. */
export function withFollowed(outcome: Outcome, followed: readonly Followed[]): Outcome {
  const changed = followed.filter(({ claim }) => claim.changed);
  const lost = changed.filter(isOverwritten);
  const isGone = (one: Followed): boolean => one.later?.isWhole === true && isOverwritten(one);
  const places = changed.flatMap((one) => (one.path && !isGone(one) ? [one.path] : []));
  const [first] = lost;
  const { operation } = outcome.item;
  if (!first?.later || !operation || outcome.state !== 'applied') return { ...outcome, places };
  const isWhole = changed.every(isGone);
  const message = isWhole
    ? `This operation has no effect: a later one, ${mention(first.later.outcome)}, overwrites what it did.`
    : `A later operation, ${mention(first.later.outcome)}, overwrites part of what this one did, at ${placeName(first.claim.path)}.`;
  // An exception for some resources, or under a `when`, is most likely meant.
  const say = isWhole && !first.later.outcome.item.operation?.when ? warning : info;
  const reasons = [say('patch-overwritten', message, spanOf(operation.node, 'path'))];
  return { ...outcome, places, reasons, state: isWhole ? 'overwritten' : 'partly-overwritten' };
}
