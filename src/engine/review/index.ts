export const CONCERN_CODES = [
  'admin',
  'escalation',
  'external-trust',
  'public',
  'open-port',
  'runs-code',
  'remote-content',
] as const;
