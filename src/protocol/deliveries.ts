// A delivery is one event for one Trigger: a webhook's request, a scheduled time, or something that happened to a Run.
// Every source only stores it, with `record.deliveries.add`. The leader then judges it and creates its Run.

type Values = Array<{ expression: string; value: string }>;

/** What a source knows of an event. */
export interface Arrival {
  /** Unique for the Trigger, such as the sender's delivery id or the scheduled time. One id starts one Run at most. */
  id: string;
  /** `event.type`, or `schedule`. */
  type: string;
  /** `event`, as JSON text. Splice a payload in as it came, so that its numbers keep their digits. */
  eventJson: string;
  /** Who caused it, by the sender's name for them. A gate with `allowSubmitter: false` excludes them. */
  actor?: string;
  /** For an event about a pull request from a fork: that repository's name or id. It needs `allowForks`. */
  fork?: string;
  /** The Kubernetes user who fired or backfilled it by hand. The caller has checked that they may create Runs. */
  by?: string;
  /** For an event of a Run that a Trigger started: that Run's `startedBy`. */
  cause?: StartedBy;
  /** Set if the source knows already that it starts nothing, as with a ping. It is stored only to be shown. */
  outcome?: NoRun;
}

/** `Skipped` is as the Trigger wants it. `Failed` and `Missed` become its `status.lastError`. */
export interface NoRun {
  result: 'Skipped' | 'Failed' | 'Missed';
  /**
   * Skipped: Suspended, ConditionFalse, Fork, ChainTooDeep, TriggerDeleted, or a source's own. Missed: TooLate.
   * Failed: ConditionError, TemplateError, InvalidTrigger, RunRefused.
   */
  reason: string;
  message: string;
  /** The values that decided `when`. */
  values?: Values;
}

export type DeliveryOutcome = NoRun | { result: 'Started'; run: string; values?: Values };

export interface Delivery extends Omit<Arrival, 'eventJson' | 'outcome'> {
  /** A digest of the Trigger's UID and `id`. The Run's name ends with its first characters. */
  key: string;
  trigger: { namespace: string; name: string; uid: string; generation: number };
  /** ISO 8601. */
  receivedAt: string;
  /** Sorts as text in the order of arrival, whichever replica stored it. */
  order: string;
  /** Absent in a listing, and for all but a Trigger's newest deliveries. */
  eventJson?: string;
  /** Absent while it waits. */
  outcome?: DeliveryOutcome;
}

/** What started a Run. Its children and its retries have it too. */
export interface StartedBy {
  trigger: string;
  /** The delivery's `key`, `id`, `type` and `order`. */
  key: string;
  id: string;
  type: string;
  order: string;
  /** Who caused the event, or one before it in a chain of Runs, or fired it by hand. */
  actors: string[];
  /** The Kubernetes user who fired or backfilled it by hand. */
  by?: string;
  /** 1, or one more than that of the Run whose event this was. */
  depth: number;
  /** The values that made `when` true. */
  values?: Values;
  /** Set if an outsider may have chosen what it runs. What it caches or posts reaches only Runs with the same value. */
  isolation?: string;
}
