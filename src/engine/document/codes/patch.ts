export type PatchCode =
  | 'patch-breaks-call'
  | 'patch-if-arguments'
  | 'patch-input'
  | 'patch-not-copilot'
  | 'patch-path'
  | 'patch-replaces-call'
  | 'patch-syntax'
  | 'patch-target'
  | 'patch-test'
  | 'patch-unknown-key'
  | 'patch-when'
  | 'patch-wipes-map'
  | 'tag-in-json';
