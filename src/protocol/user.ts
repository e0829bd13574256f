/** The user and group of steps that are not root. */
export const STEP_USER = 65532;

/** Set in the Pod of a step that is root and can write to a shared workspace. */
export const HAND_BACK_ENV = 'SLUICE_RUNNER_HAND_BACK';
