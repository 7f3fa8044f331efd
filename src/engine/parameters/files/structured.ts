// The formats that are YAML or JSON, told apart by their shape.
import { nearest } from '../../base/close-match.ts';
import { parseDocument } from '../../document/parse/parse.ts';
import { toPlain } from '../../document/tree/plain.ts';
import { error, info, type Finding } from '../../findings/problem.ts';
import { excerpt } from '../../base/text.ts';
import { isNull, textOf } from '../../document/tree/scalars.ts';
import { child, entriesOf, itemsOf, keySpan, type Node, type Path, type Span } from '../../document/tree/tree.ts';
import type { Values } from '../../model/environment.ts';
import { BAD_FILE, Collector, spelled } from './collector.ts';
import { holdsTags, isDescribed, isSamConfig, isSpec } from './format.ts';
import { isMask, type ValueSet } from './model.ts';
import { samSets } from './sam.ts';
import { unusedKeys, unusedSpecKeys } from './unused.ts';

const ITEM_KEYS = ['ParameterKey', 'ParameterValue', 'UsePreviousValue', 'ResolvedValue'];

/** In what AWS printed, stars stand for a value that is deployed and not told. */
function collectList(list: Node, collector: Collector, isFromAws: boolean): ValueSet {
  const assumed = new Map<string, string>();
  for (const item of itemsOf(list)) {
    const key = spelled(child(item, 'ParameterKey'));
    const value = child(item, 'ParameterValue');
    const stored = spelled(child(item, 'ResolvedValue'));
    const keepsPrevious = textOf(child(item, 'UsePreviousValue'))?.toLowerCase() === 'true';
    if (item.kind === 'scalar') collector.addAssignment(item.text, item.source, true);
    else if (!key) collector.refuse('An item needs a ParameterKey and a ParameterValue.', item.source);
    else if (keepsPrevious && spelled(value))
      collector.refuse(
        `"${excerpt(key)}" has both a ParameterValue and UsePreviousValue, which AWS refuses.`,
        item.source,
      );
    else if (keepsPrevious || (isFromAws && isMask(spelled(value) ?? '')))
      collector.add(key, undefined, child(item, 'ParameterKey')?.source);
    else if (!value || (value.kind === 'scalar' && value.type === 'null' && value.text !== ''))
      collector.refuse(`"${excerpt(key)}" has no ParameterValue.`, item.source);
    else collector.addNode(key, value);
    if (key) collector.findings.push(...unusedKeys(item, ITEM_KEYS));
    if (stored !== undefined && ![stored, spelled(value) ?? ''].some(isMask))
      assumed.set(`ssm:${spelled(value)}`, stored);
  }
  return { ...collector.set(), assumed: Object.fromEntries(assumed) };
}

function tagsOf(node: Node | undefined, findings: Finding[]): Values | undefined {
  const collector = new Collector(findings);
  if (node?.kind !== 'list') return node && collector.addMap(node).set().values;
  for (const tag of node.items) {
    const keys = ['key', 'value'].map((wanted) => keyLike(tag, wanted) ?? '');
    const [name, value] = keys.map((key) => child(tag, key));
    const key = spelled(name);
    if (tag.kind === 'scalar') collector.addAssignment(tag.text, tag.source);
    else if (!key || !value) collector.refuse('A tag needs a Key and a Value.', tag.source);
    else {
      collector.addNode(key, value);
      findings.push(...unusedKeys(tag, keys));
    }
  }
  return collector.set().values;
}

const keyLike = (map: Node, wanted: string): string | undefined =>
  [...entriesOf(map).keys()].find((key) => key.toLowerCase() === wanted.toLowerCase());

const STACK_KEYS = ['StackName', 'Region', 'Account', 'StackPolicy', 'StackPolicyBody', 'Assumed', 'Inputs'];
/** Of Git sync and `--cli-input-json`: they say how to deploy, and give the stack no value. */
const OTHER_KEYS =
  `template-file-path TemplateBody TemplateURL UsePreviousTemplate Capabilities RoleARN NotificationARNs
  DisableRollback OnFailure OnStackFailure RollbackConfiguration TimeoutInMinutes ResourceTypes ClientRequestToken ClientToken
  EnableTerminationProtection RetainExceptOnCreate ChangeSetName ChangeSetType IncludeNestedStacks`.split(/\s+/);

function policyOf(stack: Node, collector: Collector): ValueSet['stackPolicy'] {
  const body = child(stack, 'StackPolicyBody');
  const policy = child(stack, 'StackPolicy') ?? parseDocument({ name: '', text: spelled(body) ?? '' }).root;
  if (policy?.kind === 'map') return toPlain(policy);
  if (policy ? !isNull(policy) : spelled(body))
    collector.refuse('A stack policy is a map with a Statement.', (body ?? policy)?.source);
  return undefined;
}

/** CodePipeline, rain, Git sync, `--cli-input-json` and one stack of `describe-stacks` all keep their values under one key. */
function stackSet(stack: Node, path: Path, findings: Finding[], isFromAws = false): ValueSet {
  const key = keyLike(stack, 'Parameters') ?? (child(stack, 'Tags') || isFromAws ? 'Parameters' : 'parameters');
  const tagsKey = keyLike(stack, 'Tags') ?? 'tags';
  const parameters = child(stack, key);
  const [, , , region, account] = spelled(child(stack, 'StackId'))?.split(':') ?? [];
  const collector = new Collector(findings);
  const stackName = collector.setting('stackName', child(stack, 'StackName'));
  if (!isFromAws)
    findings.push(...unusedKeys(stack, [key, tagsKey, ...STACK_KEYS, ...OTHER_KEYS], `Values belong under "${key}".`));
  return {
    name: stackName,
    region: region ?? collector.setting('region', child(stack, 'Region')),
    account: account ?? collector.setting('account', child(stack, 'Account')),
    stackName,
    ...(parameters?.kind === 'list'
      ? collectList(parameters, collector, isFromAws)
      : collector.addMap(parameters).set()),
    ...(child(stack, 'Assumed') && { assumed: tagsOf(child(stack, 'Assumed'), findings) }),
    tags: tagsOf(child(stack, tagsKey), findings),
    stackPolicy: policyOf(stack, collector),
    section: { path: [...path, key] },
  };
}

/** Values at the top of the file, perhaps beside the stack's tags and policy. */
function flatSet(root: Node, findings: Finding[]): ValueSet {
  const hasPolicy = child(root, 'StackPolicy')?.kind === 'map';
  const [tagsKey, tags] = [...entriesOf(root)].find((entry) => holdsTags(...entry)) ?? [];
  const collector = new Collector(findings).addMap(
    root,
    (key) => key !== tagsKey && !(hasPolicy && key === 'StackPolicy'),
  );
  return {
    ...collector.set(),
    tags: tagsOf(tags, findings),
    stackPolicy: hasPolicy ? policyOf(root, collector) : undefined,
    section: { path: [] },
  };
}

/** Parameters, or what `--query` leaves of `describe-stacks`: its stacks, or a list of parameters for each. */
function listSets(list: Node, findings: Finding[]): ValueSet[] {
  const items = itemsOf(list);
  if (items.length > 0 && items.every((item) => child(item, 'StackName')))
    return items.map((stack, index) => stackSet(stack, [index], findings, isDescribed(stack)));
  if (!items.some(({ kind }) => kind === 'list') || items.some((item) => item.kind !== 'list' && !isNull(item)))
    return [{ ...collectList(list, new Collector(findings), false), section: { path: [] } }];
  return items.map((item, index) => ({
    name: items.length > 1 ? `stack-${index + 1}` : undefined,
    ...collectList(item, new Collector(findings), true),
    section: { path: [index] },
  }));
}

function specSets(root: Node, findings: Finding[]): ValueSet[] {
  const instances = child(root, 'instances');
  findings.push(...unusedSpecKeys(root));
  if (entriesOf(child(root, 'pipeline')).size > 0)
    findings.push(info(BAD_FILE, 'The inputs under "pipeline" are not used here.', keySpan(root, 'pipeline')));
  return (instances ? itemsOf(instances) : [root]).map((holder, index) => ({
    name: spelled(child(holder, 'name')),
    ...new Collector(findings).addMap(child(holder, 'spec')).set(),
    section: { path: instances ? ['instances', index, 'spec'] : ['spec'] },
  }));
}

const whatItIs = (root: Node): string =>
  root.kind === 'scalar' ? 'This file is in no known format.' : 'This file is a template.';

/** With the section that holds them misspelt, every value would be lost. */
function misspeltSection(root: Node): Finding | undefined {
  const isSection = ([key, node]: [string, Node]): boolean =>
    (node.kind === 'map' || itemsOf(node).some(({ kind }) => kind === 'map')) &&
    key.toLowerCase() !== 'parameters' &&
    nearest(key, ['parameters']) !== undefined;
  const [key] = [...entriesOf(root)].find(isSection) ?? [];
  if (key === undefined) return undefined;
  const meant = /^[A-Z]/.test(key) ? 'Parameters' : 'parameters';
  return error(BAD_FILE, `The key "${excerpt(key)}" is not known. Did you mean "${meant}"?`, keySpan(root, key));
}

export function structuredSets(root: Node, findings: Finding[], whole: Span): ValueSet[] {
  const holds = (key: string): boolean => (child(root, key)?.kind ?? 'scalar') !== 'scalar';
  if (root.kind === 'list') return listSets(root, findings);
  if (root.kind === 'scalar' || holds('Resources')) {
    const advice = 'Parameter values are a list of keys and values, a map, or Key=value lines.';
    findings.push(error(BAD_FILE, `${whatItIs(root)} ${advice}`, whole));
    return [];
  }
  if (isSpec(root)) return specSets(root, findings);
  if (child(root, 'proton') && (holds('instances') || holds('spec'))) {
    findings.push(error(BAD_FILE, '"proton" is ServiceSpec or EnvironmentSpec.', child(root, 'proton')?.source));
    return [];
  }
  const stacks = child(root, 'Stacks');
  if (stacks?.kind === 'list' && (stacks.items.some(({ kind }) => kind === 'map') || stacks.items.length === 0)) {
    findings.push(...unusedKeys(root, ['Stacks', 'ResponseMetadata'], 'The list of stacks may be cut short.'));
    return stacks.items.map((stack, index) => stackSet(stack, ['Stacks', index], findings, true));
  }
  if (isSamConfig(root)) return samSets(root, findings, whole);
  const misspelt = misspeltSection(root);
  if (misspelt) {
    findings.push(misspelt);
    return [];
  }
  const isFromAws =
    child(root, 'StackStatus') !== undefined || (isDescribed(root) && Boolean(child(root, 'StackName')));
  const section = child(root, keyLike(root, 'Parameters') ?? 'Parameters');
  // A parameter may be called "Parameters" too.
  const hasSection = section && (section.kind !== 'scalar' || (isNull(section) && section.text === ''));
  const isWrapped = hasSection || isFromAws || child(root, 'template-file-path') !== undefined;
  return [isWrapped ? stackSet(root, [], findings, isFromAws) : flatSet(root, findings)];
}
