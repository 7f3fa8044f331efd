export type ProjectCode = 'project';
