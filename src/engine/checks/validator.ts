// The one running instance of AWS's validator.
import type { Diagnostic as Reported } from '@aws/cloudformation-validate';
import type { Engine } from 'virtual:aws-validator';
import { DROPPED_RULES, ENUM_RULE } from './validator-rules.ts';

export interface Diagnostic extends Reported {
  /** The required property that is absent. */
  readonly missing: string | undefined;
  /** The properties of the map that it is about. */
  readonly names: readonly string[];
}

/** The validator names these nowhere but in its sentence. This is the one place that reads it. */
const withProperties = (reported: Reported): Diagnostic => ({
  ...reported,
  message: reported.message.replace(' (from extension)', ' here'),
  missing: /^'([^']+)' is a required property/.exec(reported.message)?.[1],
  names: reported.message.match(/\b[A-Z]\w+/g) ?? [],
});

export interface Validation {
  readonly diagnostics: readonly Diagnostic[];
  /** It gave up on a part of the template. */
  readonly isPartial: boolean;
}

/** `region` may be empty, and a type is then looked for in every region. */
export type RunValidator = (template: string, region: string) => Promise<Validation>;

let engine: Promise<Engine> | undefined;

async function load(): Promise<Engine> {
  const [{ startPlainEngine }, { readData }] = await Promise.all([
    import('virtual:aws-validator'),
    import('virtual:data'),
  ]);
  return startPlainEngine(await readData('validator.wasm'));
}

/** Lets the validator load beside other work. A failure is reported by the check that needs it. */
export function startValidator(): void {
  (engine ??= load()).catch(() => undefined);
}

/** Of its warnings, all but one are advice. */
const counts = ({ severity, ruleId }: Reported): boolean => severity !== 'WARN' || ruleId === ENUM_RULE;

export async function validate(template: string, region: string): Promise<Validation> {
  const options = {
    severityLevel: 'WARN',
    exclude: { ids: Object.values(DROPPED_RULES).flat() },
    ...(region && { pseudoParameterOverrides: { region } }),
  } as const;
  try {
    const report = (await (engine ??= load())).validateTemplate(
      new TextEncoder().encode(template),
      options,
      'template',
    );
    return { diagnostics: report.diagnostics.filter(counts).map(withProperties), isPartial: report.status !== 'OK' };
  } catch (thrown) {
    // An instance that has trapped is of no further use, and one that did not load may load next time.
    engine = undefined;
    throw thrown;
  }
}
