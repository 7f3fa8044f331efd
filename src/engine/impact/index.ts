// This folder's part of the engine's door.
export { Forecaster, type ProjectForecast } from './forecast.ts';
export { gateFailures, GATES, type Gate, type GateFailure } from './gates.ts';
export { forecastJson, projectForecastJson } from './json.ts';
export { isAtLeast, VERDICTS, type Forecast, type Graph, type StackForecast, type Verdict } from './model.ts';
export { forecastText, projectForecastText } from './report.ts';
export { describeRules } from './rules/index.ts';
export { decisionOf, labelOf, linkText, remarksOf, VERDICT_LABELS } from './words.ts';
