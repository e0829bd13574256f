/**
 * A Trigger's routes, below RECORDS_PREFIX/NAMESPACE/triggers/NAME and with a ticket (see records.ts). Reading needs the
 * right to `get` Runs in the namespace, and posting the right to `create` them too. Each post can be repeated.
 *
 *   GET  /deliveries?limit=N   Delivery[], newest first
 *   GET  /delivery?id=ID       Delivery, with its event if that is still kept
 *   POST /fire Firing          Fired
 *   POST /backfill Period      Backfilled
 */
export type Firing =
  /** A made-up event. The caller draws the UUID, which becomes the delivery's id. */
  | { uuid: string; eventJson?: string }
  /** The id of a delivery that is to be judged again. */
  | { delivery: string };

export interface Fired {
  id: string;
  /** False if that delivery waits already, or has started its Run. */
  isNew: boolean;
}

/** ISO 8601. Both ends are included. */
export interface Period {
  from: string;
  to: string;
}

export interface Backfilled {
  /** The schedule's times in the period. One that is not new has had its Run, or waits for it. */
  times: Array<{ time: string; isNew: boolean }>;
}
