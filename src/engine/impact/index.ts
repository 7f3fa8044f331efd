// This folder's part of the engine's door.
export { Forecaster, type ProjectForecast } from './forecast.ts';
export { gateFailures, GATES, type Gate } from './gates.ts';
export { forecastJson, projectForecastJson } from './json.ts';
export { type Graph, type StackForecast } from './model.ts';
export { forecastText, projectForecastText } from './report.ts';
export { describeRules } from './rules/index.ts';
