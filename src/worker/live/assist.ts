export const assistActions = {};
