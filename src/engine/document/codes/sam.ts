export type SamCode = 'sam';
