export const CHECK_LIMITS = {
  /** In one template. It is twice the quota, which is reported by itself. */
  resources: 1000,
  /** The memory of each instance of AWS's validator, of which its own data takes 150. */
  validatorMegabytes: 768,
  /** For all the policies on one template, with the time to load them. */
  policySeconds: 30,
} as const;
