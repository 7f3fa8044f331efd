import '@cloudscape-design/global-styles/index.css';
import { createRoot } from 'react-dom/client';
import { startAutosave } from '../workspace/autosave.ts';
import { liveWorker } from '../worker/workers.ts';
import { startRouting } from './actions/routes.ts';
import { startReview } from './review/state.ts';
import { App } from './shell/App.tsx';
import { startForecasts } from './impact/state.ts';
import { startArranging } from './state/arrange.ts';
import { startChecks } from './state/checks.ts';
import { startOffline } from './state/offline.ts';
import { startResults } from './state/results.ts';
import { startTheme } from './state/theme.ts';
import './theme.css';

liveWorker.start();
startTheme();
startAutosave();
startResults();
startArranging();
startChecks();
startReview();
startForecasts();
startRouting();
startOffline();

const root = document.querySelector('#root');
if (root) createRoot(root).render(<App />);
