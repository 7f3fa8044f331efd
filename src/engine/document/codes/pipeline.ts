export type PipelineCode = 'inline-limit' | 'nested-cycle' | 'nested-parameter' | 'self-check' | 'tags-in-json';
