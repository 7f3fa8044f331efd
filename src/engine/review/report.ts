// The review as lines for a terminal, to go under its decision.
import { groupedBy } from '../base/collections.ts';
import { acceptedLines } from '../model/accepting.ts';
import type { Explained, Review, ReviewedResource } from './model.ts';
import {
  alsoIn,
  concernGroups,
  fieldsBehind,
  grantText,
  RETENTION_TEXTS,
  reviewFacts,
  settingGroups,
  settingText,
} from './text.ts';

function origin(item: Explained): string {
  const line = ({ place }: Pick<Explained, 'place'>): string[] => (place ? [`${place.file}:${place.range.line}`] : []);
  const patches = item.chain.filter(({ kind }) => kind === 'patch').flatMap(line);
  const causes = [...fieldsBehind(item).map((field) => `field ${field}`), ...patches.map((at) => `patch ${at}`)];
  return [...line(item), ...causes].join(', ');
}

function resourceLine(resource: ReviewedResource): string {
  const { id, type, state, condition, data, generatedBy } = resource;
  const cause = fieldsBehind(resource).join(', ') || condition;
  const notes = [
    data && `data ${RETENTION_TEXTS[data]}`,
    state !== 'created' && `${state === 'left-out' ? 'switched off' : 'undecided'}${cause ? ` by ${cause}` : ''}`,
    generatedBy && generatedBy !== id && `made by ${generatedBy}`,
  ].filter(Boolean);
  return `${type}  ${id}${notes.length > 0 ? `  (${notes.join('; ')})` : ''}`;
}

/** An item is its first line and, below it, its details. */
function section(title: string, items: readonly (readonly string[])[]): string[] {
  const lines = items.flatMap((item) => item.filter(Boolean).map((text, at) => (at === 0 ? '  ' : '    ') + text));
  return lines.length > 0 ? ['', title, ...lines] : [];
}

/** More resources than this would push the concerns off the screen. */
const FEW_RESOURCES = 25;

export function reviewLines(review: Review, isWhole: boolean): string[] {
  const { concerns, settings, notChecked, grants, resources } = review;
  const inGroups = <Item>(
    items: readonly Item[],
    group: (all: readonly Item[]) => [Item, ...Item[]][],
  ): [Item, ...Item[]][] => (isWhole ? items.map((item) => [item]) : group(items));
  const listsResources = isWhole || resources.length <= FEW_RESOURCES;
  const hidden = [...(grants.length > 0 ? ['grant'] : []), ...(listsResources ? [] : ['resource'])];
  return [
    ...reviewFacts(review).map(([term, text]) => `${term}: ${text}`),
    ...section(
      'Concerns',
      inGroups(concerns, concernGroups).map((group) => {
        const [first] = group;
        return [`${first.code}  ${first.resource}  (${origin(first)})`, first.message, alsoIn(group)];
      }),
    ),
    ...section(
      'Settings that bear on access',
      inGroups(settings, settingGroups).map((group) => {
        const [first] = group;
        return [`${first.resource}  (${origin(first)})`, settingText(first, false), alsoIn(group)];
      }),
    ),
    ...section(
      'Not checked',
      inGroups(notChecked, (all) => groupedBy(all, ({ reason }) => reason)).map((group) => [
        `${group[0].id}: ${group[0].reason}`,
        alsoIn(group.map(({ id }) => ({ resource: id }))),
      ]),
    ),
    ...section(
      'Accepted',
      acceptedLines(review.accepted, Boolean(review.stacks)).map((line) => [line]),
    ),
    ...section(
      'Access',
      (isWhole ? grants : []).map((grant) => [
        `${grant.resource}  ${grant.policy ?? grant.kind}  (${origin(grant)})`,
        grantText(grant, 12),
      ]),
    ),
    ...section(
      'Resources',
      (listsResources ? resources : [])
        .map(resourceLine)
        .sort()
        .map((line) => [line]),
    ),
    ...(isWhole || hidden.length === 0 ? [] : ['', `--all lists each ${hidden.join(' and ')}.`]),
  ];
}
