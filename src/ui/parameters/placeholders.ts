const ID_PREFIXES = [
  [/subnet/i, 'subnet'],
  [/security_?group/i, 'sg'],
  [/^vpc(?:_?id)?$/i, 'vpc'],
] as const;

/** A stand-in for an output or a name, in the shape that its own name suggests, so that the checks let it pass. */
export function placeholderFor(name: string): string {
  const prefix = ID_PREFIXES.find(([pattern]) => pattern.test(name))?.[1];
  if (prefix)
    return `${prefix}-${Array.from(new TextEncoder().encode(name).slice(-4), (byte) => byte.toString(16))
      .join('')
      .padStart(17, '0')}`;
  if (/role(?:_?arn)?$/i.test(name)) return `arn:aws:iam::123456789012:role/example-${name}`;
  if (/arn$/i.test(name)) return `arn:aws:example:us-east-1:123456789012:${name}`;
  return /account_?id/i.test(name) ? '123456789012' : `example-${name}`;
}
