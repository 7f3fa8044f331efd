export type ImpactCode = 'baseline';
