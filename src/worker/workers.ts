import { WorkerClient } from './client.ts';
import type { LiveApi } from './live.worker.ts';
import liveUrl from './live.worker.ts?worker&url';
import type { ToolsApi } from './tools.worker.ts';
import toolsUrl from './tools.worker.ts?worker&url';

export const liveWorker = new WorkerClient<LiveApi>(liveUrl, 'live');
export const toolsWorker = new WorkerClient<ToolsApi>(toolsUrl, 'tools', 60);
