// Checks a value as CloudFormation does. Where its behaviour is not confirmed, a breach is only a warning.
import { Ajv, type ValidateFunction } from 'ajv';
import { excerpt, plural, type Severity } from '../document/problem.ts';
import { formatOf } from './aws-types.ts';
import { numberIn, splitList, takesList, takesNumbers, type Parameter } from './parameter.ts';
import { javaPattern } from './pattern/java-pattern.ts';

const MAX_VALUE_BYTES = 4096;

export interface Breach {
  readonly severity: Severity;
  /** `format` is about what exists in the account, so it does not concern a default that is overridden. */
  readonly kind: 'constraint' | 'format' | 'unchecked';
  /** Never holds a `NoEcho` value. */
  readonly message: string;
}

/** The bounds that apply to the parameter's type, as JSON Schema keywords. */
export function boundsOf(
  parameter: Parameter,
): Partial<Record<'minLength' | 'maxLength' | 'minimum' | 'maximum', number>> {
  const { minLength, maxLength, minValue, maxValue } = parameter;
  const bounds = takesNumbers(parameter)
    ? Object.entries({ minimum: minValue, maximum: maxValue }).filter(([, bound]) => Number.isFinite(bound))
    : Object.entries({ minLength, maxLength }).filter(([, bound = -1]) => Number.isInteger(bound) && bound >= 0);
  return Object.fromEntries(bounds);
}

export const patternOf = (parameter: Parameter): string | undefined =>
  takesNumbers(parameter) ? undefined : parameter.allowedPattern;

let withinBounds: ValidateFunction | undefined;

/** The bounds arrive as data, so that one compiled schema serves every parameter. */
function brokenBound(parameter: Parameter, item: string): string | undefined {
  const bounds = boundsOf(parameter);
  if (Object.keys(bounds).length === 0) return undefined;
  const keywords = ['minLength', 'maxLength', 'minimum', 'maximum'].map((name) => [name, { $data: `1/${name}` }]);
  withinBounds ??= new Ajv({ $data: true, meta: false, validateSchema: false, strictTypes: false }).compile({
    properties: { value: Object.fromEntries(keywords) as object },
  });
  withinBounds({ ...bounds, value: takesNumbers(parameter) ? numberIn(item) : item });
  const { minLength = 0, maxLength = 0, minimum, maximum } = bounds;
  return new Map([
    ['minLength', `must have at least ${plural(minLength, 'character')}.`],
    ['maxLength', `must have at most ${plural(maxLength, 'character')}.`],
    ['minimum', `must be at least ${minimum}.`],
    ['maximum', `must be at most ${maximum}.`],
  ]).get(withinBounds.errors?.[0]?.keyword ?? '');
}

type Fault = readonly [severity: Severity, reason: string];

function numberFault(parameter: Parameter, item: string): Fault | undefined {
  if (!takesNumbers(parameter) || /^-?(?:\d+(?:\.\d*)?|\.\d+)$/.test(item)) return undefined;
  if (item === '') return ['warning', 'is empty, which CloudFormation is unlikely to take for a number.'];
  return numberIn(item.trim()) !== undefined || /^0x[\da-f]+$/i.test(item)
    ? ['warning', 'is a spelling of a number that CloudFormation may refuse. Use plain digits.']
    : ['error', 'must be a number.'];
}

function choiceFault(parameter: Parameter, item: string): Fault | undefined {
  const { allowedValues } = parameter;
  if (!allowedValues || allowedValues.includes(item)) return undefined;
  const number = takesNumbers(parameter) ? numberIn(item) : undefined;
  if (number !== undefined && allowedValues.some((allowed) => numberIn(allowed) === number))
    return ['warning', 'is spelled differently from the allowed value, so CloudFormation may refuse it.'];
  const shown = allowedValues.slice(0, 8).map((allowed) => `"${excerpt(allowed, 40)}"`);
  const more = allowedValues.length - shown.length;
  return ['error', `must be one of ${shown.join(', ')}${more > 0 ? ` or ${more} more` : ''}.`];
}

function boundFault(parameter: Parameter, item: string): Fault | undefined {
  const reason = brokenBound(parameter, item);
  // AWS does not say what a bound means for a list.
  return reason === undefined ? undefined : [takesList(parameter) ? 'warning' : 'error', reason];
}

function formatFault(parameter: Parameter, item: string): Fault | undefined {
  const format = formatOf(parameter);
  if (!format || format.shape.test(item)) return undefined;
  return item === ''
    ? ['error', `must be ${format.noun}: this type takes no empty value.`]
    : ['warning', `does not look like ${format.noun}, such as ${format.example}.`];
}

/** The worst thing that is wrong with a value. */
export function checkValue(parameter: Parameter, text: string): Breach | undefined {
  if (text.length > MAX_VALUE_BYTES || new TextEncoder().encode(text).length > MAX_VALUE_BYTES)
    return { severity: 'error', kind: 'constraint', message: 'The value is longer than the limit of 4,096 bytes.' };

  const isList = takesList(parameter);
  const items = isList ? splitList(text) : [text];
  function breach(kind: Breach['kind'], index: number, [severity, reason]: Fault): Breach {
    const item = items[index] ?? '';
    const shown = parameter.noEcho || item === '' ? '' : ` ("${excerpt(item, 40)}")`;
    const subject = isList ? `Item ${index + 1}${shown}` : `The value${shown}`;
    const own = kind === 'constraint' && reason.startsWith('must') && parameter.constraintDescription?.trim();
    if (!own) return { severity, kind, message: `${subject} ${reason}` };
    return { severity, kind, message: isList ? `${subject}: ${own}` : own };
  }
  const each = (kind: Breach['kind'], faultIn: typeof numberFault): Breach[] =>
    items.flatMap((item, index) => {
      const fault = faultIn(parameter, item);
      return fault ? [breach(kind, index, fault)] : [];
    });

  const breaches = [numberFault, choiceFault, boundFault].flatMap((faultIn) => each('constraint', faultIn));
  const source = patternOf(parameter);
  const pattern = source === undefined ? undefined : javaPattern(source);
  // A pattern that cannot be read is reported once, with the declaration.
  const verdict = pattern?.failure ? undefined : pattern?.check(items);
  if (verdict?.kind === 'mismatch')
    breaches.push(
      breach('constraint', verdict.index, ['error', `must match the pattern ${excerpt(source ?? '', 200)}`]),
    );
  if (verdict?.kind === 'unchecked')
    breaches.push({ severity: 'warning', kind: 'unchecked', message: uncheckedPattern(verdict.reason) });
  breaches.push(...each('format', formatFault));
  return breaches.find(({ severity }) => severity === 'error') ?? breaches[0];
}

export const uncheckedPattern = (reason: string): string => `AllowedPattern could not be checked: ${reason}.`;
