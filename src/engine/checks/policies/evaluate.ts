// Runs Guard, inside AWS's validator. It can hang or run out of memory, so only a `PolicyRunner` calls this.
import type { Diagnostic } from '@aws/cloudformation-validate';
import type { Engine } from 'virtual:aws-validator';
import { CHECK_LIMITS } from '../limits.ts';
import type { PolicyError, PolicyJob, PolicyOutcome, RuleFailure } from './model.ts';

type Rules = readonly { readonly name: string; readonly content: string }[];

/** A start takes seconds. Two are kept, because a file that fails on one template is left out for that one only. */
const MAX_ENGINES = 2;
const engines = new Map<string, Promise<Engine>>();

async function start(guardRules: Rules): Promise<Engine> {
  const [{ startEngine }, { readData }] = await Promise.all([import('virtual:aws-validator'), import('virtual:data')]);
  return startEngine(await readData('validator.wasm'), { guardRules });
}

function engineFor(rules: Rules): Promise<Engine> {
  const key = JSON.stringify(rules);
  const engine = engines.get(key) ?? start(rules);
  engines.delete(key);
  engines.set(key, engine);
  for (const oldest of [...engines.keys()].slice(0, -MAX_ENGINES)) engines.delete(oldest);
  return engine;
}

/** Guard throws a sentence, and nothing else says which file it is about, or where. */
function errorIn(thrown: unknown): PolicyError | undefined {
  const text = typeof thrown === 'string' ? thrown : '';
  const policy = /Guard file '(\d+)\.guard'/.exec(text)?.[1];
  if (policy === undefined) return undefined;
  const [, line = 1, column = 1, expected = ''] =
    /at line (\d+) at column (\d+), when handling (.*?), fragment/s.exec(text) ?? [];
  const cause = /failed to evaluate: (.*)/s.exec(text)?.[1];
  const message = cause
    ? `Guard cannot run this file: ${cause}`
    : `Guard cannot read this${expected && `: ${expected}`}.`;
  return { policy: Number(policy), message, line: Number(line), column: Number(column) };
}

function failureOf({ ruleId, message, category = '', entity, propertyPath }: Diagnostic): RuleFailure {
  const entry = entity ? [entity.entityType.replace(/(?<!Metadata)$/, 's'), entity.logicalId] : [];
  const inner = (propertyPath?.split(propertyPath.startsWith(`${entry[0]}/`) ? '/' : '.') ?? []).filter(Boolean);
  return {
    policy: Number(category.replace('guard:', '')),
    rule: ruleId.endsWith('/default') ? '' : ruleId,
    message: message.trim().replaceAll(/\s*\n\s*/g, ' '),
    path: inner[0] === entry[0] ? inner : [...entry, ...inner],
  };
}

async function evaluate(rules: Rules, template: Uint8Array): Promise<PolicyOutcome> {
  if (rules.length === 0) return { failures: [], errors: [] };
  try {
    const report = (await engineFor(rules)).validateTemplate(template, { disableBuiltinRules: true }, 'template');
    if (report.status === 'ERROR') throw new Error('Guard could not read the template.');
    return { failures: report.diagnostics.filter(({ source }) => source === 'GUARD').map(failureOf), errors: [] };
  } catch (thrown) {
    const error = errorIn(thrown);
    const others = rules.filter(({ name }) => name !== `${error?.policy}.guard`);
    if (error && others.length < rules.length) {
      // One broken file must not switch off the others.
      const { failures, errors } = await evaluate(others, template);
      return { failures, errors: [error, ...errors] };
    }
    engines.clear();
    const limit = `${CHECK_LIMITS.validatorMegabytes} MB`;
    const isTrap = thrown instanceof Error && /^R(?:untime|ange)Error$/.test(thrown.name);
    throw isTrap ? new Error(`Guard crashed, or needed more memory than the limit of ${limit}.`) : thrown;
  }
}

export const evaluatePolicies = ({ policies, template }: PolicyJob): Promise<PolicyOutcome> =>
  evaluate(
    policies.map((content, index) => ({ name: `${index}.guard`, content })),
    new TextEncoder().encode(template),
  );
