export const explainActions = {};
