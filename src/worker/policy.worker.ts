// The worker in which the page runs Guard.
import { expose } from 'comlink';
import { evaluatePolicies } from '../engine/index.ts';

expose(evaluatePolicies);
