// The access that one version has and another lacks, by meaning and not by how the statements are written.
import { groupBy } from '../../base/collections.ts';
import type { Stack } from '../../pipeline/stack.ts';
import { explained } from '../explain.ts';
import type { AccessChanges, Grant } from '../model.ts';
import { remembered } from '../../base/remembered.ts';
import { retentionOf } from '../retention.ts';
import { referenceTo, resourceNamedBy, valueOf, type Value } from '../../query/value.ts';
import { siteIn } from '../../query/site.ts';
import { allAt } from '../../query/walk.ts';
import { accessOf, notRead, type Access } from './access.ts';
import { actionsIn, guardsCover, identityOf, objectsIn, patternsCover } from './cover.ts';
import { peerCovers, principalsCover, testsCover } from './cover.ts';
import { grantOf } from './grant.ts';
import { rangesBehind } from './network.ts';
import { portPieces, trafficCovers } from '../../query/ranges.ts';
import { routingStatements } from './routing.ts';
import { changedSettings, controlsIn, membershipsIn, type Controls } from './settings.ts';
import { only, type Part, type Statement } from './statement.ts';

/** A statement for one of the identities or resources that it is attached to. */
interface Held extends Statement {
  /** Statements are compared only within one key. */
  readonly key: string;
  readonly holder: Value | undefined;
  readonly whole: Statement;
}

function heldIn({ statements, resources }: Access): Held[] {
  return statements.flatMap((whole): Held[] => {
    const { kind, effect, direction, isBoundary, channel, resource, site } = whole;
    const isIdentity = kind === 'identity';
    const holders = isIdentity ? whole.principals.values : whole.targets;
    const peers =
      kind === 'network' && only(...whole.principals.values.flatMap((peer) => rangesBehind(peer, resources)));
    // A policy that is attached to nothing here may be attached elsewhere.
    const fallback = isIdentity ? identityOf(referenceTo({ id: resource, site })) : resources.get(resource)?.type;
    return (holders.length > 0 ? holders : [undefined]).map((holder) => ({
      ...whole,
      whole,
      holder,
      key: [kind, effect, direction, isBoundary === true, channel, holder ? identityOf(holder) : fallback].join(' '),
      principals: isIdentity ? only() : peers || whole.principals,
    }));
  });
}

/** A list of exceptions means something only as a whole. */
const piecesOf = remembered((part: Part): Part[] =>
  part.isNot || part.values.length === 0 ? [part] : part.values.map((value) => only(value)),
);

function reachesPrincipal(other: Held, { kind }: Held, principal: Part): boolean {
  if (kind !== 'network') return principalsCover(other.principals, principal);
  return principal.values.every((peer) => other.principals.values.some((wide) => peerCovers(wide, peer)));
}

function isActionCovered({ kind, site, isUnread, isBoundary }: Held, action: Part, others: readonly Held[]): boolean {
  const isCovered = (covers: (other: Held) => boolean): boolean =>
    guardsCover(
      others.filter(covers).map((other) => other.site.when),
      site.when,
    );
  const text = action.values[0]?.text ?? '';
  // Only the same text surely covers an unread policy, but any boundary is within having none.
  if (isUnread)
    return isCovered((other) =>
      other.isUnread ? other.actions.values[0]?.text === text : Boolean(isBoundary && other.isImplied),
    );
  if (kind !== 'network')
    return isCovered((other) => !other.isUnread && patternsCover(actionsIn(other.actions), actionsIn(action)));
  const trafficOf = (other: Held): string => other.actions.values[0]?.text ?? '';
  return portPieces(text, others.map(trafficOf)).every((piece) =>
    isCovered((other) => trafficCovers(trafficOf(other), piece)),
  );
}

const spelled = remembered(({ values, isNot }: Part): string =>
  JSON.stringify([isNot, values.map(({ text, label }) => [text, label])]),
);

function spelling({ key, principals, actions, on, tests, site }: Held): string {
  const conditions = tests.map((test) => [test.operator, test.key, spelled(test)]);
  return [key, spelled(principals), spelled(actions), on && spelled(on), JSON.stringify([conditions, site.when])].join(
    ' ',
  );
}

/** The parts of a statement that the others do not reach, each as a statement of its own. */
function beyond(held: Held, candidates: readonly Held[]): Statement[] {
  const others = candidates.filter((other) => testsCover(other.tests, held.tests));
  const objects = new Map(others.map((other) => [other, objectsIn(other.on)]));
  const actions = piecesOf(held.actions);
  const found: Statement[] = [];
  for (const principals of piecesOf(held.principals)) {
    const forPrincipal = others.filter((other) => reachesPrincipal(other, held, principals));
    for (const on of held.on ? piecesOf(held.on) : [undefined]) {
      const wanted = objectsIn(on);
      const near = forPrincipal.filter((other) => patternsCover(objects.get(other) ?? wanted, wanted));
      const values =
        near.length === 0
          ? held.actions.values
          : actions.flatMap((action) => (isActionCovered(held, action, near) ? [] : action.values));
      const isAll =
        held.actions.isNot && held.actions.values.length === 0 && !isActionCovered(held, held.actions, near);
      if (values.length === 0 && !isAll) continue;
      const holder = held.holder ? [held.holder] : [];
      const attached = held.kind === 'identity' ? { principals: only(...holder) } : { principals, targets: holder };
      found.push({
        ...held.whole,
        ...attached,
        on,
        actions: values.length === held.actions.values.length ? held.actions : { ...held.actions, values },
      });
    }
  }
  return found;
}

const PARTS = ['on', 'principals'] as const;

/** Puts the pieces of one statement together again, wherever they differ in one list only. */
function joined(pieces: readonly Statement[]): Statement[] {
  return PARTS.reduce<Statement[]>(
    (statements, name) => {
      const groups = new Map<string, Statement>();
      for (const piece of statements) {
        const rest = [
          piece.actions,
          only(...piece.targets),
          ...PARTS.map((other) => (other === name ? undefined : piece[other])),
        ];
        const key = rest.map((part) => part && spelled(part)).join();
        const [earlier, part] = [groups.get(key)?.[name], piece[name]];
        const values = [...(earlier?.values ?? []), ...(part?.values ?? [])];
        groups.set(key, part ? { ...piece, [name]: { ...part, values } } : piece);
      }
      return [...groups.values()];
    },
    [...pieces],
  );
}

interface Side {
  readonly access: Access;
  readonly controls: Controls;
  /** The roles and security groups that its resources use. */
  readonly joined: ReadonlySet<string>;
  readonly held: readonly Held[];
  readonly byKey: ReadonlyMap<string, readonly Held[]>;
  readonly spellings: ReadonlySet<string>;
}

/** A function takes no connections, so a group gives it something only where a rule, here or in another stack, lets the group in. */
function isIdle({ kind, resource, joins }: Statement, { resources, statements }: Access): boolean {
  const group = resources.get((kind === 'network' && joins && resourceNamedBy(joins)) || '');
  if (!group || resources.get(resource)?.type !== 'AWS::Lambda::Function') return false;
  const isLetIn = statements.some(
    ({ direction, principals }) =>
      direction === 'in' && principals.values.some((peer) => resourceNamedBy(peer) === group.id),
  );
  const { scope } = group.site;
  const outputs = allAt(siteIn(scope, scope.stack.resolution.root), 'Outputs.*.Value').flatMap(
    (site) => valueOf(site).holes,
  );
  return !isLetIn && outputs.every((hole) => hole.resource !== group.id);
}

async function sideOf(stack: Stack | undefined): Promise<Side> {
  const access: Access = stack ? await accessOf(stack) : { scopes: [], resources: new Map(), statements: [] };
  const controls = await controlsIn(access);
  const memberships = membershipsIn(controls).filter((one) => !isIdle(one, access));
  const statements = [...access.statements, ...memberships, ...routingStatements(access.resources)];
  const held = heldIn({ ...access, statements });
  const used = new Set(statements.flatMap(({ joins }) => (joins ? identityOf(joins) : [])));
  const byKey = groupBy(held, ({ key }) => key);
  return { access, controls, joined: used, held, byKey, spellings: new Set(held.map(spelling)) };
}

/** A limit or a default says nothing about access when what it is attached to comes or goes with it. */
function goesWithHolder(held: Held, side: Side, other: Side, isBefore: boolean): boolean {
  if (held.effect === 'Allow' && !held.isBoundary && !held.isImplied) return false;
  // What a role or group from outside the template allows has never been compared.
  if (held.joins && !isBefore && !resourceNamedBy(held.joins) && !other.joined.has(identityOf(held.joins)))
    return false;
  const isUnattached = !held.holder && held.kind === 'identity';
  const id = held.holder ? resourceNamedBy(held.holder) : isUnattached ? held.resource : undefined;
  const holder = side.access.resources.get(id ?? '');
  if (!holder || other.access.resources.has(holder.id)) return false;
  const retention = retentionOf({ type: holder.type, resolved: holder.site.node }, 'DeletionPolicy');
  const outlivesPolicy = isBefore && held.resource !== holder.id && retention !== 'deleted';
  return !outlivesPolicy;
}

interface Difference {
  readonly statement: Statement;
  /** What the other side has in its place. */
  readonly instead: readonly Statement[];
}

function onlyIn(side: Side, other: Side, isBefore: boolean): Difference[] {
  const pieces = new Map<Statement, { found: Statement[]; instead: readonly Statement[] }>();
  for (const held of side.held) {
    if (other.spellings.has(spelling(held)) || goesWithHolder(held, side, other, isBefore)) continue;
    const instead = other.byKey.get(held.key) ?? [];
    pieces.set(held.whole, { found: [...(pieces.get(held.whole)?.found ?? []), ...beyond(held, instead)], instead });
  }
  return [...pieces.values()].flatMap(({ found, instead }) =>
    joined(found).map((statement) => ({ statement, instead })),
  );
}

function changedGrant({ statement, instead }: Difference, isBefore: boolean): Grant {
  const grant = grantOf(statement);
  const denial = isBefore ? 'This is no longer denied, or is denied in fewer cases.' : 'This is denied from now on.';
  const note = [grant.note, statement.effect === 'Deny' && denial].filter(Boolean).join(' ');
  // A default has no text of its own, so the field or patch behind it shows in what it displaces.
  const displaced = statement.isImplied
    ? explained(instead.filter((other) => !other.isImplied).map(({ site }) => site)).chain
    : [];
  return { ...grant, ...(note && { note }), chain: [...grant.chain, ...displaced] };
}

export async function compareAccess(before: Stack | undefined, after: Stack | undefined): Promise<AccessChanges> {
  const [old, next] = [await sideOf(before), await sideOf(after)];
  const [gone, come] = [onlyIn(old, next, true), onlyIn(next, old, false)];
  const grants = (differences: readonly Difference[], effect: Statement['effect']): Grant[] =>
    differences
      .filter(({ statement }) => statement.effect === effect)
      .map((item) => changedGrant(item, differences === gone));
  return {
    gained: [...grants(come, 'Allow'), ...grants(gone, 'Deny')],
    lost: [...grants(gone, 'Allow'), ...grants(come, 'Deny')],
    mayChange: changedSettings(old.controls, next.controls),
    // A policy that goes may have denied something.
    notChecked: [...come, ...gone].flatMap(({ statement }) => (statement.isUnread ? notRead(statement) : [])),
  };
}
