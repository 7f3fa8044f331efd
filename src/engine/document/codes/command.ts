export type CommandCode = 'catalog' | 'input' | 'output' | 'validator';
