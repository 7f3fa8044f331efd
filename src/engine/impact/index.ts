// This folder's part of the engine's door.
export { Forecaster, StackReader } from './forecast.ts';
export { isAtLeast, VERDICTS, type Forecast, type Graph, type Verdict } from './model.ts';
export { forecastText, linkText, VERDICT_LABELS } from './report.ts';
