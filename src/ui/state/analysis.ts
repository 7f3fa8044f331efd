export { useForecast as useAnalysis } from '../impact/state.ts';
