/** On the step's container: JSON of a list of Awaited, for the runner and for whoever observes the Pod. */
export const SERVICES_ENV = 'SLUICE_RUNNER_SERVICES';

export interface Awaited {
  name: string;
  port?: number;
  timeoutSecs: number;
  /** It has a Secret. The operator reads none, and so could not mask its log. */
  isLogSecret?: true;
}

/** With this as its second argument, the runner runs nothing, and exits 0 once its Pod is shown to be closed. */
export const AWAIT_NETWORK = 'await-network';

/** Where Kubernetes' clients look for a ServiceAccount's files. */
export const ACCOUNT_FOLDER = '/var/run/secrets/kubernetes.io/serviceaccount';

/** On the step's container, if it has a ServiceAccount: the token's file. */
export const ACCOUNT_TOKEN_ENV = 'SLUICE_RUNNER_ACCOUNT_TOKEN';
