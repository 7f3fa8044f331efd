// What AWS's validator is asked about a template, as questions that other templates and environments ask too.
import { groupBy } from '../base/collections.ts';
import { remembered } from '../base/remembered.ts';
import { own, toPlain } from '../document/tree/plain.ts';
import { child, entriesOf, nodeAt, type Node } from '../document/tree/tree.ts';
import { usesOf } from '../resolve/uses.ts';
import type { ResourceType } from '../resource-types/model.ts';
import { typeNameOf } from '../resource-types/resources.ts';
import { declarationsFor, sentPart } from './validator-input.ts';
import { BETWEEN_RESOURCES, FREE_TEXTS, LINKED_TYPES, READS_REGION, REGION_RULE } from './validator-rules.ts';

/** Two questions with one key get the same answer. */
export interface Question {
  /** Absent where it has to be asked each time. */
  readonly key: string | undefined;
  /** The resources that the validator has to see. */
  readonly ids: readonly string[];
  /** Whether a remark on one of these, under a rule, is an answer to it. */
  readonly isAnswer: (ruleId: string, id: string) => boolean;
  /** For a question about one resource by itself: the key under which a remark holds word for word. */
  readonly exactKey?: () => string;
}

const kindOf = (text: string): string =>
  text.replaceAll(/[a-z]/g, 'a').replaceAll(/[A-Z]/g, 'A').replaceAll(/\d/g, '0');

/** All that a pattern for free text asks: which kinds of character it has, and which at its ends. */
function shapeOf(text: string): string {
  const kinds = kindOf(text);
  return `\0${kinds[0]}${[...new Set(kinds)].sort().join('')}${kinds.at(-1)}`;
}

/** The same for two resources of which the validator has the same to say. */
function blurredText(node: Node, route: string): string {
  if (node.kind === 'scalar') {
    const { text, type } = node;
    const isFree = type === 'string' && text.length > 2 && !text.includes('{{') && isFreeAt(route, text.length);
    return JSON.stringify(isFree ? shapeOf(text) : toPlain(node));
  }
  let text = '';
  if (node.kind === 'list') for (const item of node.items) text += `${blurredText(item, route)},`;
  else
    for (const [key, value] of node.entries) text += `${JSON.stringify(key)}:${blurredText(value, `${route}.${key}`)},`;
  return node.kind === 'list' ? `[${text}]` : `{${text}}`;
}

/** One pattern is much quicker than many, and most texts are not free. */
const ANY_FREE_TEXT = new RegExp(FREE_TEXTS.map(([{ source }]) => source).join('|'));

const isFreeAt = (route: string, length: number): boolean =>
  ANY_FREE_TEXT.test(route) && FREE_TEXTS.some(([pattern, longest]) => length <= longest && pattern.test(route));

const printed = (nodes: readonly (Node | undefined)[]): string =>
  JSON.stringify(nodes.map((node) => node && toPlain(node)));

const factsOf = remembered((node: Node) => {
  const [type, sent] = [typeNameOf(node), sentPart(node)];
  const text = blurredText(sent, type);
  const uses = usesOf(sent);
  const references = uses.filter(({ kind }) => kind === 'name');
  const group = LINKED_TYPES.find((types) => own(types, type) !== undefined);
  const linking =
    group &&
    own(group, type)
      ?.split(' ')
      .map((name) => nodeAt(node, ['Properties', name]));
  return {
    type,
    text,
    readsRegion: READS_REGION.test(text),
    isConditional: child(node, 'Condition') !== undefined || uses.some(({ kind }) => kind === 'condition'),
    names: [...new Set(references.map(({ name }) => name))],
    references: JSON.stringify([type, references.map(({ path, name, attribute }) => [path, name, attribute])]),
    /** What a resource that refers to it is held against. */
    asTarget: type + printed([nodeAt(node, ['Properties', 'Path'])]),
    group,
    linked: (linking ?? []).flatMap((value) => usesOf(value).map(({ name }) => name)),
    linking: linking ? type + printed([child(node, 'Condition'), ...linking]) : '',
  };
});

/** The sections are among the arguments, so that the key is made anew when they change. */
const ownKeyOf = remembered(
  (node: Node, region: string, isTangled: boolean, parameters?: Node, mappings?: Node, conditions?: Node): string => {
    const declared = declarationsFor([sentPart(node)], { parameters, mappings, conditions }, isTangled);
    const { text, readsRegion } = factsOf(node);
    return `own ${readsRegion ? region : ''} ${JSON.stringify(declared)} ${text}`;
  },
);

const identifierOf = remembered((node: Node, type: ResourceType | undefined): string | undefined => {
  const parts = (type?.primaryIdentifier ?? []).map((name) => nodeAt(node, ['Properties', ...name.split(/[./]/)]));
  return parts.some(Boolean) ? typeNameOf(node) + printed(parts) : undefined;
});

const isBetween = (ruleId: string): boolean => BETWEEN_RESOURCES.has(ruleId);

export function questionsOf(
  root: Node,
  region: string,
  isTangled: boolean,
  types: ReadonlyMap<string, ResourceType>,
): Question[] {
  const resources = entriesOf(child(root, 'Resources'));
  const [parameters, mappings, conditions] = ['Parameters', 'Mappings', 'Conditions'].map((name) => child(root, name));
  const questions: Question[] = [];
  for (const [id, node] of resources) {
    const { type, names, references, isConditional } = factsOf(node);
    const key = ownKeyOf(node, region, isTangled, parameters, mappings, isConditional ? conditions : undefined);
    questions.push(
      {
        key,
        ids: [id],
        isAnswer: () => true,
        exactKey: () => `${id} ${region} ${key} ${printed([sentPart(node)])}`,
      },
      { key: `offered ${region} ${type}`, ids: [id], isAnswer: (ruleId) => ruleId === REGION_RULE },
    );
    const targets = names.filter((name) => resources.has(name));
    if (targets.length === 0) continue;
    const kinds = names.map((name) => resources.get(name)).map((target) => target && factsOf(target).asTarget);
    questions.push({
      key: `references ${references} ${kinds.join()} ${isConditional ? key : ''}`,
      ids: [id, ...targets],
      isAnswer: (ruleId, about) => about === id && isBetween(ruleId),
    });
  }
  for (const [group, members] of groupBy(resources, ([, node]) => factsOf(node).group)) {
    if (!group || members.length < 2) continue;
    const isOpen = members.some(([, node]) => factsOf(node).isConditional);
    const declared = isOpen
      ? declarationsFor(
          members.map(([, node]) => node),
          { parameters, mappings, conditions },
          isTangled,
        )
      : '';
    const key = `linked ${JSON.stringify(declared)} ${members.map(([id, node]) => id + factsOf(node).linking).join()}`;
    const ids = members.flatMap(([id, node]) => [id, ...factsOf(node).linked.filter((name) => resources.has(name))]);
    questions.push({ key, ids, isAnswer: isBetween });
  }
  for (const [identifier, twins] of groupBy(resources, ([, node]) => identifierOf(node, types.get(typeNameOf(node)))))
    if (identifier && twins.length > 1)
      questions.push({ key: undefined, ids: twins.map(([id]) => id), isAnswer: isBetween });
  return questions;
}
