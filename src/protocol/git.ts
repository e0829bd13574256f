/** What says which host GIT_USERNAME and GIT_PASSWORD are for. The first that is set counts. */
export const GIT_HOST_ENV = { named: 'GIT_HOST', ofSecret: 'SLUICE_GIT_HOST', cloned: 'SLUICE_GIT_ORIGIN' } as const;
