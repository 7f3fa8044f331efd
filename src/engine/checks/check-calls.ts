// Each call as it is written: where it stands, and what it is given. The resolver folds many that AWS refuses.
import { disclose } from '../findings/disclose.ts';
import type { FunctionPlace } from '../document/tree/function-table.ts';
import { callOf, CONNECTIVES, FN, FUNCTIONS, isLoop, type Call } from '../document/tree/functions.ts';
import { own } from '../document/tree/plain.ts';
import type { Finding } from '../findings/problem.ts';
import { excerpt } from '../base/text.ts';
import { isNull, textOf } from '../document/tree/scalars.ts';
import { child, childrenOf, entriesOf, nodeAt, type Node, type Path } from '../document/tree/tree.ts';
import { PSEUDO_NAMES } from '../resolve/references.ts';
import { subParts, variableCall } from '../resolve/sub.ts';
import { usesOf } from '../resolve/uses.ts';
import { loadTypes } from '../resource-types/catalog.ts';
import { isCustom, resourcesOf, typeNameOf } from '../resource-types/resources.ts';
import { ARGUMENTS, NAMED_ARGUMENTS, type Argument } from './call-arguments.ts';
import type { CheckInput, CheckReport, PathFinding } from './model.ts';
import { LIST_PSEUDO_NAME, SHAPE_NOUNS, shapesIn, type Shape } from './shapes.ts';
import { allAt, branches, plainEntries } from '../query/walk.ts';
import type { Spot } from '../query/site.ts';
import { hasDynamicReference } from '../resolve/dynamic-reference.ts';

const PLACES: Readonly<Record<FunctionPlace, { code: Finding['code']; noun: string }>> = {
  value: { code: 'invalid-function', noun: 'a value' },
  condition: { code: 'invalid-condition', noun: 'a condition' },
  rule: { code: 'invalid-rule', noun: 'a rule' },
};

/** What stands in these is filled in by the service that reads it, so `${…}` is no forgotten Sub. */
const OWN_VARIABLES = /^(?:Metadata|TemplateBody|Definition|DefinitionString)$/;

const nameOf = (key: string): string => FUNCTIONS.get(key)?.name ?? key;

class CallChecker {
  readonly findings: PathFinding[] = [];
  private readonly root: Node;
  private readonly extensions: boolean;
  private readonly shapeOf: (node: Node) => Shape | undefined;

  constructor({ stack, dialect }: CheckInput, shapeOf: CallChecker['shapeOf']) {
    this.root = stack.template;
    this.extensions = dialect.extensions;
    this.shapeOf = shapeOf;
  }

  value(node: Node, path: Path, place: FunctionPlace): void {
    const call = callOf(node);
    if (call) this.call(call, path, place);
    else if (place === 'value') this.data(node, path);
    if (call?.name === FN.Transform) return;
    for (const [step, inner] of childrenOf(node)) {
      const isRead = inner.kind !== 'scalar' || inner.text.includes('${');
      if (isRead && step !== FN.Transform && !isLoop(step)) this.value(inner, [...path, step], place);
    }
  }

  truth(node: Node, path: Path, place: FunctionPlace): void {
    const call = callOf(node, true);
    const row = FUNCTIONS.get(call?.name ?? '');
    if (!call || !row || (call.name === FN.Condition && place === 'condition')) return;
    if (row.yields !== 'truth' && call.name !== FN.Transform && !(this.extensions && place === 'condition'))
      return this.report(
        PLACES[place].code,
        `${row.name} gives a value, but true or false is needed here. Use Equals.`,
        path,
      );
    this.call(call, path, place);
    for (const [step, inner] of childrenOf(call.argument)) {
      if (CONNECTIVES.has(call.name)) this.truth(inner, [...path, call.name, step], place);
      else this.value(inner, [...path, call.name, step], place);
    }
  }

  shape({ node, path }: Spot, noun: string, shapes: readonly Shape[], code: Finding['code'], at = path): void {
    const shape = this.shapeOf(node);
    if (!shape || shapes.includes(shape)) return;
    const wanted = shapes.map((one) => SHAPE_NOUNS[one]).join(' or ');
    const hint = shape === 'list' ? ' Join it, or Select an item.' : '';
    this.report(code, `${noun} must be ${wanted}, but ${disclose(node)} is ${SHAPE_NOUNS[shape]}.${hint}`, at);
  }

  private report(code: Finding['code'], message: string, path: Path, severity: Finding['severity'] = 'error'): void {
    this.findings.push({ severity, code, message, path });
  }

  private isResource(name: string): boolean {
    return resourcesOf(this.root).has(name);
  }

  private call(call: Call, path: Path, place: FunctionPlace): void {
    const { name, argument } = call;
    // The resolver reports the functions that do not exist, and those that do not belong in a value.
    if (place !== 'value' && FUNCTIONS.get(name)?.places.includes(place) === false) {
      const code = name === FN.ImportValue && place === 'condition' ? 'import-in-condition' : PLACES[place].code;
      return this.report(code, `${nameOf(name)} cannot be used in ${PLACES[place].noun}.`, path);
    }
    for (const rule of own<readonly Argument[]>(ARGUMENTS, name) ?? [])
      for (const given of allAt({ node: argument, path }, rule.route, false))
        this.argument(given.node, rule, path, place);
    this.namedArguments(call, path);
    if (name === FN.Sub) this.variables(argument, path);
    if (name === FN.ToJsonString && usesOf(argument).some((use) => use.name === LIST_PSEUDO_NAME))
      this.report('invalid-function', `Fn::ToJsonString cannot read ${LIST_PSEUDO_NAME}.`, path);
  }

  private argument(node: Node, rule: Argument, path: Path, place: FunctionPlace): void {
    const { noun, functions, literal } = rule;
    const { code } = PLACES[place];
    const inner = FUNCTIONS.get(callOf(node)?.name ?? '');
    const text = textOf(node);
    if (inner?.key === FN.Transform) return;
    if (inner && functions && !this.extensions && !functions.some((name) => name === inner.name)) {
      const allowed = functions.length > 0 ? `takes only ${functions.join(', ')}` : 'must be written out';
      return this.report(code, `${noun} ${allowed}, and cannot be made by ${inner.name}.`, path);
    }
    const resource = rule.isEarly && usesOf(node).find(({ kind, name }) => kind === 'name' && this.isResource(name));
    if (resource) return this.report(code, `${noun} cannot depend on the resource ${resource.name}.`, path);
    if (isNull(node) && place !== 'value') return this.report(code, `${noun} cannot be null.`, path);
    if (literal && text !== undefined && !hasDynamicReference(text) && !literal.holds(text))
      return this.report(literal.code, `${noun} must be ${literal.says}, not ${disclose(node)}.`, path);
    for (const branch of branches({ node, path })) this.shape(branch, noun, rule.shapes, code, path);
  }

  private namedArguments({ name, argument }: Call, path: Path): void {
    const { needs = [], takes = [] } = own(NAMED_ARGUMENTS, name) ?? {};
    const keys = [...entriesOf(argument).keys()];
    const fits = needs.every((key) => keys.includes(key)) && keys.every((key) => [...needs, ...takes].includes(key));
    if (needs.length > 0 && argument.kind === 'map' && !fits)
      this.report(
        'invalid-function',
        `${name} takes ${needs.join(' and ')}, and may have ${takes.join(' and ')}.`,
        path,
      );
  }

  private variables(argument: Node, path: Path): void {
    for (const part of subParts(textOf(child(argument, 0) ?? argument) ?? '')) {
      if (typeof part === 'string' || child(child(argument, 1), part.name)) continue;
      if (this.shapeOf(variableCall(part.name)) === 'list')
        this.report('invalid-function', `\${${excerpt(part.name)}} is not text. Join a list first.`, path);
    }
  }

  /** What looks like a call, and is none. */
  private data(node: Node, path: Path): void {
    const stray = [...entriesOf(node).keys()].find(
      (key) => key !== FN.Transform && FUNCTIONS.get(key)?.key.includes('::'),
    );
    if (stray && !path.includes('Metadata'))
      this.report('invalid-function', `${stray} must be the only key of its map.`, path);
    const isSubText = path.at(-1) === FN.Sub || (path.at(-2) === FN.Sub && path.at(-1) === 0);
    if (node.kind !== 'scalar' || isSubText || path.some((step) => OWN_VARIABLES.test(String(step)))) return;
    if (node.tag || isCustom(typeNameOf(nodeAt(this.root, path.slice(0, 2))))) return;
    const variable = subParts(node.text).find((part) => typeof part !== 'string' && this.isDeclared(part.name));
    if (typeof variable !== 'object') return;
    const message = `"\${${excerpt(variable.name)}}" stays as it is written, because it is not in a Sub.`;
    // Any text may hold such characters, but no ARN does.
    this.report('missing-sub', message, path, node.text.startsWith('arn:') ? 'error' : 'warning');
  }

  private isDeclared(name: string): boolean {
    const [first = ''] = name.split('.');
    return PSEUDO_NAMES.has(name) || this.isResource(first) || nodeAt(this.root, ['Parameters', name]) !== undefined;
  }
}

export async function checkCalls(input: CheckInput): Promise<CheckReport> {
  const root = input.stack.template;
  const types = await loadTypes(Array.from(resourcesOf(root).values(), typeNameOf));
  const checker = new CallChecker(input, shapesIn(root, types));
  const at = (route: string, throughIfs = false): Spot[] => allAt({ node: root, path: [] }, route, throughIfs);
  for (const [id, node] of plainEntries(root, 'Resources')) checker.value(node, ['Resources', id], 'value');
  for (const [id, node] of plainEntries(root, 'Outputs')) checker.value(node, ['Outputs', id], 'value');
  for (const { node, path } of at('Conditions.*')) checker.truth(node, path, 'condition');
  for (const { node, path } of [...at('Rules.*.RuleCondition'), ...at('Rules.*.Assertions.*.Assert')])
    checker.truth(node, path, 'rule');
  for (const value of at('Outputs.*.Value', true)) checker.shape(value, 'Its value', ['text'], 'invalid-output');
  for (const name of at('Outputs.*.Export.Name', true))
    checker.shape(name, 'The name of its export', ['text'], 'invalid-output');
  return { findings: checker.findings };
}
