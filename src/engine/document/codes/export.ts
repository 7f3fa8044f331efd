export type ExportCode = 'secret-left-out' | 'tags-left-out';
