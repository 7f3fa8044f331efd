export type ExpandCode = 'include';
