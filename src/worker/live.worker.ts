// The live result, and quick questions about it. Anything slow belongs in another worker.
import { expose } from 'comlink';
import { assistActions } from './live/assist.ts';
import { explainActions } from './live/explain.ts';
import { resultActions } from './live/results.ts';

const actions = { ...resultActions, ...assistActions, ...explainActions };

export type LiveApi = typeof actions;

expose(actions);
