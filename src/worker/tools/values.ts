export const valueActions = {};
