// What the rules had to leave open, because a value that they compare comes from outside the project.
import { groupBy } from '../../base/collections.ts';
import { excerpt } from '../../base/text.ts';
import type { NotChecked } from '../../findings/problem.ts';
import { placeAt } from '../../query/place.ts';
import type { Located, Site } from '../../query/site.ts';
import { valueOf } from '../../query/value.ts';
import { listed } from './conditions.ts';
import type { Rule } from './model.ts';

/** A rule about a part of a resource wanted the text at a site, and that is not known. */
export interface Unread {
  readonly self: Located;
  readonly rule: Rule;
  readonly part: Site;
  readonly site: Site;
}

/** A lookup or a choice that is open for want of a field. */
const CALL = /^\$\{\w+\(/;
/** It names a resource, and what lies outside the project is not looked into. */
const LINK = /(?:Id|Arn|ARN|Subnet|Group)s?$/;

const keysTo = ({ path }: Site): string[] => path.filter((step) => typeof step === 'string');

/**
 * Most unknowns leave nothing open that is worth a line. The ids that AWS gives to the stack's own resources are right
 * by their kind, a field without a value has its own finding, a secret is never read, and the form of one value by
 * itself is taken on trust, as it is by the schemas. What counts is a value from outside that decides about another.
 */
function decidesAboutAnother({ rule, part, site }: Unread): boolean {
  const subject = [...keysTo(part), ...rule.on.split('.').filter(Boolean)];
  if (site.scope === part.scope && subject.every((key, at) => key === keysTo(site)[at]) && (rule.on || rule.each))
    return false;
  const { text, secret, holes } = valueOf(site);
  const isOutside = holes.some(
    (hole) => hole.source === 'import' || (hole.source === 'outside' && !CALL.test(hole.text)),
  );
  return (
    isOutside && !LINK.test(keysTo(site).at(-1) ?? '') && !secret && !/resolve:(?:secretsmanager|ssm-secure)/.test(text)
  );
}

/** One for each resource. */
export const gapsOf = (unread: readonly Unread[]): NotChecked[] =>
  Array.from(
    groupBy(unread.filter(decidesAboutAnother), ({ self }) => self),
    ([self, all]) => {
      const names = [...new Set(all.map(({ site }) => keysTo(site).at(-1) ?? ''))];
      return {
        code: 'values',
        id: self.id,
        reason: `Only AWS knows the value of ${excerpt(listed(names, 'and'), 200)}, so it is not known whether the other settings fit it.`,
        place: placeAt(self.site.scope.stack, self.site.path),
      };
    },
  );
