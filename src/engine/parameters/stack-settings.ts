/** What is set beside the form, or by a flag, and the shape that each must have. */
export const STACK_SETTINGS = {
  region: { pattern: /^[a-z]+(?:-[a-z]+)+-\d+$/, rule: 'A region looks like eu-west-1.' },
  account: { pattern: /^\d{12}$/, rule: 'An account id is 12 digits.' },
  stackName: {
    pattern: /^[A-Za-z][A-Za-z\d-]{0,127}$/,
    rule: 'A stack name is a letter, then letters, digits and hyphens: 128 at most.',
  },
} as const;
