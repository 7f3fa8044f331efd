// The formats that are YAML or JSON, told apart by their shape.
import { toPlain } from '../../document/plain.ts';
import { error, excerpt, info, type Finding } from '../../document/problem.ts';
import { textOf } from '../../document/scalars.ts';
import { child, itemsOf, type Node, type Span } from '../../document/tree.ts';
import type { Values } from '../model.ts';
import { BAD_FILE, Collector, spelled } from './collector.ts';
import { isMask, type ValueSet } from './model.ts';
import { isSamConfig, samSets } from './sam.ts';

function collectList(list: Node, findings: Finding[], isDescribed: boolean): ValueSet {
  const collector = new Collector(findings);
  const assumed = new Map<string, string>();
  for (const item of itemsOf(list)) {
    const key = spelled(child(item, 'ParameterKey'));
    const value = child(item, 'ParameterValue');
    const stored = spelled(child(item, 'ResolvedValue'));
    if (item.kind === 'scalar') collector.addAssignment(item.text, item.source);
    else if (!key) collector.refuse('An item needs a ParameterKey and a ParameterValue.', item.source);
    else if (!value && textOf(child(item, 'UsePreviousValue')) === 'true')
      collector.addPrevious(key, child(item, 'ParameterKey')?.source);
    else if (!value) collector.refuse(`"${excerpt(key)}" has no ParameterValue.`, item.source);
    else if (isDescribed && isMask(spelled(value) ?? ''))
      findings.push(info(BAD_FILE, `"${excerpt(key)}" is masked, so it has no value here.`, item.source));
    else collector.addNode(key, value, child(item, 'ParameterKey')?.source);
    if (stored !== undefined && !isMask(stored)) assumed.set(`ssm:${spelled(value)}`, stored);
  }
  return { ...collector.set(), assumed: Object.fromEntries(assumed) };
}

function tagsOf(node: Node | undefined, findings: Finding[]): Values | undefined {
  if (node?.kind !== 'list') return node && new Collector(findings).addMap(node).set().values;
  return Object.fromEntries(
    node.items.map((tag) => [spelled(child(tag, 'Key')) ?? '', spelled(child(tag, 'Value')) ?? '']),
  );
}

/** CodePipeline, rain, Git sync, `--cli-input-json` and one stack of `describe-stacks` all keep their values under one key. */
function stackSet(stack: Node, findings: Finding[]): ValueSet {
  const parameters = child(stack, 'Parameters') ?? child(stack, 'parameters');
  const id = spelled(child(stack, 'StackId'));
  const [, , , region, account] = id?.split(':') ?? [];
  const stackName = spelled(child(stack, 'StackName'));
  const policy = child(stack, 'StackPolicy');
  return {
    ...(parameters?.kind === 'list'
      ? collectList(parameters, findings, Boolean(id ?? child(stack, 'StackStatus')))
      : new Collector(findings).addMap(parameters).set()),
    name: stackName,
    region: region ?? spelled(child(stack, 'Region')),
    account: account ?? spelled(child(stack, 'Account')),
    ...(child(stack, 'Assumed') && { assumed: tagsOf(child(stack, 'Assumed'), findings) }),
    stackName,
    tags: tagsOf(child(stack, 'Tags') ?? child(stack, 'tags'), findings),
    stackPolicy: policy && toPlain(policy),
  };
}

function describedSet(stack: Node, findings: Finding[]): ValueSet {
  const set = stackSet(stack, findings);
  return { ...set, values: Object.fromEntries(Object.entries(set.values).filter(([, text]) => !isMask(text))) };
}

function specSets(root: Node, findings: Finding[]): ValueSet[] {
  const holders = child(root, 'instances') ? itemsOf(child(root, 'instances')) : [root];
  return holders.map((holder) => ({
    name: spelled(child(holder, 'name')),
    ...new Collector(findings).addMap(child(holder, 'spec')).set(),
  }));
}

export const isSpec = (root: Node | undefined): boolean =>
  /^(?:Service|Environment)Spec$/.test(spelled(child(root, 'proton')) ?? '');

export function structuredSets(root: Node, findings: Finding[], whole: Span): ValueSet[] {
  const holds = (key: string): boolean => (child(root, key)?.kind ?? 'scalar') !== 'scalar';
  if (root.kind === 'list') return [collectList(root, findings, false)];
  if (root.kind === 'scalar' || holds('Resources')) {
    const what = root.kind === 'scalar' ? 'in no known format' : 'a template';
    findings.push(
      error(
        BAD_FILE,
        `This file is ${what}. Parameter values are a list of keys and values, a map, or Key=value lines.`,
        whole,
      ),
    );
    return [];
  }
  if (isSpec(root)) return specSets(root, findings);
  if (child(root, 'proton') && (holds('instances') || holds('spec'))) {
    findings.push(error(BAD_FILE, '"proton" is ServiceSpec or EnvironmentSpec.', child(root, 'proton')?.source));
    return [];
  }
  if (itemsOf(child(root, 'Stacks')).some((stack) => stack.kind === 'map'))
    return itemsOf(child(root, 'Stacks')).map((stack) => describedSet(stack, findings));
  if (isSamConfig(root)) return samSets(root, findings, whole);
  const isWrapped =
    holds('Parameters') ||
    holds('parameters') ||
    child(root, 'template-file-path') !== undefined ||
    ['Tags', 'tags', 'StackPolicy'].some((key) => child(root, key)?.kind === 'map');
  return [isWrapped ? stackSet(root, findings) : new Collector(findings).addMap(root).set()];
}
