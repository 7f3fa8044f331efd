import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printTree } from '../document/print/print.ts';
import { DEFAULT_ENVIRONMENT } from '../project/recipe.ts';
import { runs } from '../testing/generate.ts';
import { tree } from '../testing/yaml.ts';
import { stepsIn } from './context.ts';
import { Resolver } from './resolver.ts';

/** Each property does more than change its value under some of the values. */
const TEMPLATE = tree(`Parameters:
  Mode: {Type: String}
  Name: {Type: String}
  Other: {Type: String, Default: other}
Mappings:
  Sizes: {a: {Size: 1}, b: {Size: 2}}
Conditions:
  IsA: !Equals [!Ref Mode, a]
  IsNamed: !Equals [!Ref Name, x]
Resources:
  Plain: {Type: T, Metadata: {Note: !Ref Mode}, Properties: {Name: !Ref Name, Fixed: {A: 1}}}
  Vanishing: {Type: T, Properties: {Name: !If [IsA, !Ref Name, !Ref AWS::NoValue], Last: !Ref Name}}
  Missing: {Type: T, Properties: {Size: !FindInMap [Sizes, !Ref Mode, Size]}}
  Reading: {Type: T, Properties: {Name: !If [IsA, !Ref Other, !Ref Name]}}
  Importing: {Type: T, Properties: {Name: {Fn::ImportValue: !Sub "\${Name}-arn"}}}
  First: {Type: T, Properties: {Peer: !If [IsA, !Ref Second, none]}}
  Second: {Type: T, Properties: {Peer: !If [IsNamed, !Ref First, none]}}
  Switched: {Type: T, Condition: IsA, Properties: {Name: !Ref Name}}
  Needing: {Type: T, Properties: {Peer: !Ref Switched, Name: !Ref Name}}
`);

function observed(resolver, values) {
  const { root, findings, unknowns, idleFields } = resolver.resolve(TEMPLATE, { ...DEFAULT_ENVIRONMENT, values });
  return {
    text: printTree(root),
    steps: stepsIn(root).map(({ name, detail }) => `${name} ${detail}`),
    findings: findings.map(({ message }) => message),
    unknowns: unknowns.map(({ key }) => key),
    idle: idleFields(),
  };
}

test('after any values, the result is a fresh one', () => {
  const values = fc.record(
    { Mode: fc.constantFrom('a', 'b', 'c'), Name: fc.constantFrom('x', 'y', '{{resolve:ssm:z}}') },
    { requiredKeys: [] },
  );
  const property = fc.property(fc.array(values, { minLength: 4 }), (all) => {
    const resolver = new Resolver();
    for (const one of all) expect(observed(resolver, one)).toEqual(observed(new Resolver(), one));
  });
  fc.assert(property, runs(100));
});
