/** Why the proxy refused a connection. `TooMany` stands for all hosts that the record has no room to name. */
export const REFUSALS = ['NotListed', 'PrivateAddress', 'UnknownHost', 'TooMany'] as const;
export type Refusal = (typeof REFUSALS)[number];

export interface Target {
  host: string;
  port: number;
}

/** The connections that an attempt asked for to one host and port, and that were all allowed or all refused. */
export interface Connections extends Target {
  refusal?: Refusal;
  count: number;
}

/** How many different hosts and ports the record names for one attempt. */
export const MOST_TARGETS = { allowed: 200, refused: 100 } as const;

/** The proxy posts a `Note` here before it connects. 401 and 403 mean that the pass is of no use. */
export const CONNECTIONS_PATH = '/runner/v1/connections';

export interface Note {
  pass: string;
  /** A note that is sent again counts once. */
  id: string;
  connections: Connections[];
}

export interface NoteReceipt {
  /** The step's list. */
  allow: string[];
  /** The places in the note of allowed connections that the record has no room for, and that must not be made. */
  unrecorded: number[];
}

export const REFUSAL_TEXTS: Record<Refusal, string> = {
  NotListed: "the step's network.allow does not list it",
  PrivateAddress:
    "its address is private or in the cluster, and the chart's allowProxy.privateTargets does not list it",
  UnknownHost: 'its name has no address',
  TooMany: `the record names ${MOST_TARGETS.allowed} allowed and ${MOST_TARGETS.refused} refused hosts for one attempt at most`,
};

export const targetText = ({ host, port }: Target): string => (host === '*' ? 'further hosts' : `${host}:${port}`);

export const refusalText = (target: Target, refusal: Refusal): string =>
  `Sluice refused to connect to ${targetText(target)}: ${REFUSAL_TEXTS[refusal]}.`;
