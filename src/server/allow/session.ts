import { randomUUID } from 'node:crypto';
import { type Connections, MOST_TARGETS, type Note, type NoteReceipt } from '../../protocol/connections.ts';

/** Posts a note to the operator, and keeps trying while that is away. */
export type Post = (note: Note) => Promise<NoteReceipt>;

const NOTE_ENTRIES = MOST_TARGETS.allowed;

interface Batch {
  connections: Connections[];
  receipt: Promise<NoteReceipt>;
}

/** The proxy's dealings with the operator for one Pod. Connections that come during a note share the next. */
export class Session {
  readonly #pass: string;
  readonly #post: Post;
  #allow?: Promise<string[]>;
  #next?: Batch;
  #last: Promise<unknown> = Promise.resolve();

  constructor(pass: string, post: Post) {
    this.#pass = pass;
    this.#post = post;
  }

  /** Only the operator can tell a pass from a forgery, so no name is looked up before it has. */
  allow(): Promise<string[]> {
    this.#allow ??= this.#batch().receipt.then(
      ({ allow }) => allow,
      (error: unknown) => {
        this.#allow = undefined;
        throw error;
      },
    );
    return this.#allow;
  }

  /** Resolves once it is stored, or with false if the record has no room for it. */
  async record(connection: Omit<Connections, 'count'>): Promise<boolean> {
    const { connections, receipt } = this.#batch();
    const place = connections.push({ ...connection, count: 1 }) - 1;
    return !(await receipt).unrecorded.includes(place);
  }

  #batch(): Batch {
    if (this.#next && this.#next.connections.length < NOTE_ENTRIES) return this.#next;
    const connections: Connections[] = [];
    const receipt = this.#last.then(() => {
      if (this.#next?.connections === connections) this.#next = undefined;
      return this.#post({ pass: this.#pass, id: randomUUID(), connections });
    });
    this.#last = receipt.catch(() => {});
    this.#next = { connections, receipt };
    return this.#next;
  }
}
