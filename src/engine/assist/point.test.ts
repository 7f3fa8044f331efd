import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withoutAnchors } from '../document/tree/anchors.ts';
import { argumentOf, callOf, FN } from '../document/tree/functions.ts';
import { sameValue, toPlain } from '../document/tree/plain.ts';
import { childrenOf, nodeAt, stringNode, type Node, type Path } from '../document/tree/tree.ts';
import { operationsByName } from '../patch/write/by-name.ts';
import { diffTrees } from '../patch/write/diff.ts';
import { Draft } from '../patch/apply/draft.ts';
import { selectPath } from '../patch/write/select-path.ts';
import { operationNode, printOperations, withOperations, withoutSuperseded } from '../patch/write/write.ts';
import { Renderer } from '../pipeline/render.ts';
import { isNoValue } from '../resolve/context.ts';
import { DATA, realTemplates } from '../testing/data.ts';
import { runs } from '../testing/generate.ts';
import { patch } from '../testing/patching.ts';
import { recipeFrom } from '../testing/rendering.ts';
import { tree } from '../testing/yaml.ts';
import { addOperation, changeOperation, containerPath, removeOperation } from './author.ts';
import { damageOf } from './damage.ts';
import { inPatched, inResolved } from './point.ts';

const TEMPLATE = `Transform: AWS::LanguageExtensions
Parameters:
  Stage: {Type: String, Default: dev}
Mappings:
  Sizes: {dev: {Cpu: 256}}
Conditions:
  Live: !Equals [!Ref Stage, prod]
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Metadata: {Parts: !Split [",", "a,b"]}
    Properties:
      DelaySeconds: !If [Live, 1, !FindInMap [Sizes, !Ref Stage, Cpu]]
      Tags:
        - !If [Live, {Key: first, Value: a}, !Ref AWS::NoValue]
        - {Key: team, Value: web}
  Fn::ForEach::Topics:
    - Name
    - [A, B]
    - Topic\${Name}: {Type: AWS::SNS::Topic, Properties: {DisplayName: x}}
`;
const QUEUE = ['Resources', 'Queue', 'Properties'];

describe('pointing', async () => {
  const { patched, resolution } = await new Renderer().render(recipeFrom(TEMPLATE));
  const point = (path: Path) => inResolved(patched.root, resolution.root, path, resolution.conditions);

  test.each([
    [[...QUEUE, 'Tags', 0, 'Value'], 'Resources.Queue.Properties.Tags[Key=team].Value'],
    [[...QUEUE, 'DelaySeconds'], 'Resources.Queue.Properties.DelaySeconds.Fn::If[2]'],
    [['Resources', 'Queue'], 'Resources.Queue'],
  ])('at %j in Resolved gives its path in the template', (path, text) => {
    expect(selectPath(patched.root, point(path).path)).toBe(text);
  });

  test.each([
    [['Resources', 'TopicA', 'Properties', 'DisplayName'], 'generated'],
    [['Resources', 'Queue', 'Metadata', 'Parts', 1], 'computed'],
  ])('at %j is refused, as it is %s', (path, obstacle) => expect(point(path).obstacle).toBe(obstacle));

  test('removing a branch leaves AWS::NoValue in it', () => {
    const operation = removeOperation(patched.root, [...QUEUE, 'DelaySeconds', 'Fn::If', 1]);
    expect(patch(TEMPLATE, printOperations([operation])).text).toContain('!If [Live, !Ref AWS::NoValue, !FindInMap');
  });

  test('adding does not overwrite a key', () => {
    expect(addOperation(patched.root, QUEUE, 'Tags', stringNode('x'))).toBeUndefined();
  });
});

const pathsIn = (node: Node, path: Path = []): Path[] =>
  [...childrenOf(node)].flatMap(([step, inner]) => [[...path, step], ...pathsIn(inner, [...path, step])]);

/** The path as far as the first call that is one value. */
function upToCall(root: Node, path: Path): Path {
  const isWhole = (_: unknown, depth: number): boolean => {
    const node = nodeAt(root, path.slice(0, depth));
    return callOf(node) !== undefined && !(argumentOf(node, FN.If) && Number(path[depth + 1]) > 0);
  };
  const depth = path.findIndex(isWhole);
  return depth < 0 ? path : path.slice(0, depth);
}

function edited(root: Node, edit: Parameters<Draft['apply']>[0]): Node {
  const draft = new Draft(withoutAnchors(root));
  draft.apply(edit);
  return draft.seal();
}

describe.skipIf(!DATA)('pointing at any node of a real template', { timeout: 3_600_000 }, () => {
  const templates = realTemplates().filter(({ text }) => text.length < 60_000);
  const marker = stringNode('pointed-at');

  test('each action changes that node and nothing else, and a removal that is offered does no damage', async () => {
    const choices = [fc.nat(templates.length - 1), fc.nat(), fc.boolean(), fc.constantFrom('change', 'add', 'remove')];
    const property = fc.asyncProperty(fc.noBias(fc.tuple(...choices)), async ([index, pick, isResolved, action]) => {
      const { name, text } = templates[index];
      const renderer = new Renderer();
      const { patched, resolution, failed } = await renderer.render(recipeFrom(text));
      fc.pre(!failed && resolution !== undefined);
      const shown = isResolved ? resolution.root : patched.root;
      const all = pathsIn(shown);
      const shownPath = upToCall(shown, all[pick % all.length]);
      const { path, obstacle } = isResolved
        ? inResolved(patched.root, shown, shownPath, resolution.conditions)
        : inPatched(patched.root, shownPath);
      fc.pre(!obstacle && path.length > 0);

      const container = containerPath(patched.root, path);
      // A bare text is no resource, parameter or output, and such a write is refused.
      fc.pre(action !== 'add' || container.length !== 1);
      const operation = {
        change: () => changeOperation(patched.root, path, marker),
        add: () => addOperation(patched.root, container, 'PointedAt', marker),
        remove: () => removeOperation(patched.root, path),
      }[action]();
      const written = printOperations([operation]);
      const recipe = recipeFrom(text, { patch: written });
      if (action === 'remove') {
        fc.pre(!isNoValue(nodeAt(patched.root, path)));
        fc.pre(!(await damageOf(renderer, recipeFrom(text), recipe.patches)));
      }
      const after = await renderer.render(recipe);
      const context = `${name} ${isResolved ? 'resolved' : 'patched'} ${shownPath.join('/')}\n${written}`;
      expect(after.failed, context).toBe(false);

      const list = nodeAt(patched.root, container);
      const added = [...container, list.kind === 'list' ? list.items.length : 'PointedAt'];
      const value = action === 'remove' ? operation.entries.get('value') : marker;
      const edit =
        action === 'add' ? { op: 'add', path: added, value } : { op: value ? 'replace' : 'remove', path, value };
      expect(sameValue(after.patched.root, edited(patched.root, edit)), context).toBe(true);

      // What is no part of a resource's properties may rightly change other things when it is resolved.
      if (!isResolved || action === 'add' || shownPath[0] !== 'Resources' || shownPath[2] !== 'Properties') return;
      const isBranch = shownPath.at(-2) === FN.If;
      const seen =
        action === 'change' || isBranch ? { op: 'replace', path: shownPath, value } : { op: 'remove', path: shownPath };
      expect(toPlain(after.resolution.root), context).toEqual(toPlain(edited(shown, seen)));
    });
    await fc.assert(property, runs(120));
  });

  test.each([
    ['Resources.Queue.Type', 'needs a Type'],
    ['Parameters.Stage', 'Stage'],
  ])('removing %s is found to do damage', async (path, words) => {
    const { patches } = recipeFrom(TEMPLATE, { patch: `- {op: unset, path: ${path}}` });
    expect((await damageOf(new Renderer(), recipeFrom(TEMPLATE), patches))?.message).toContain(words);
  });
});

describe('a patch from an edited copy', () => {
  const containers = (...items: string[]): string => `Containers: [${items.join(', ')}]\n`;
  const app = (rest: string): string => `{Name: app, ${rest}}`;
  const old = app('Image: a, Environment: [{Name: A, Value: "1"}, {Name: B, Value: "2"}], Command: [x, z]');

  test.each([
    [old.replace('Image: a', 'Image: b'), 'set'],
    [old.replace('Image: a, ', ''), 'unset'],
    [old.replace('{Name: A, Value: "1"}, ', ''), 'unset'],
    [old.replace('"2"}', '"2"}, {Name: C}'), 'append'],
    [old.replace('x, z', 'x, y, z'), 'set'],
  ])('to %s finds its item after the list is reordered', (changed, op) => {
    const before = tree(containers(old, '{Name: logs}'));
    const text = printOperations(
      operationsByName(before, diffTrees(before, tree(containers(changed, '{Name: logs}')))),
    );
    expect(text).toContain(`op: ${op}\n  path: Containers[Name=app]`);
    expect(toPlain(patch(containers('{Name: logs}', old), text).root)).toEqual(
      toPlain(tree(containers('{Name: logs}', changed))),
    );
  });
});

describe('the form of properties, used again', () => {
  const again = (text: string) =>
    withOperations({ name: 'p.yaml', text }, [operationNode({ op: 'set', path: 'P.Tags' }, tree('[a, b, c]'))], true);

  test('updates its own operation, and keeps its comments and other keys', () => {
    const text = '# why\n- op: set\n  path: P.Tags\n  value: [a]\n  raw: true\n- {op: set, path: P.Name, value: x}\n';
    expect(again(text)).toBe(text.replace('[a]', '[a, b, c]'));
  });

  test.each([
    '{op: append, path: P.Tags, value: b}',
    '{op: append, target: {id: "*"}, expect: any, path: Tags, value: b}',
  ])('leaves a set that %s builds on', (later) => {
    const text = `- {op: set, path: P.Tags, value: [a]}\n- ${later}\n`;
    expect(again(text)?.startsWith(text)).toBe(true);
    expect(toPlain(patch('P: {}', again(text)).root)).toEqual({ P: { Tags: ['a', 'b', 'c'] } });
  });

  test('takes back a property that it added', () => {
    const text = '- {op: set, path: P.A, value: 2}\n- {op: set, path: P.B, value: 2}\n';
    const emptied = (path: string) =>
      withoutSuperseded(
        { name: 'p.yaml', text },
        operationNode({ op: 'unset', path }),
        patch('P: {A: 1}', text).outcomes,
      );
    expect([emptied('P.A'), emptied('P.B')]).toEqual([undefined, '- {op: set, path: P.A, value: 2}\n']);
  });
});
