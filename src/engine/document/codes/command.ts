export type CommandCode = 'catalog' | 'input' | 'validator';
