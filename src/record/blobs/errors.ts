/** `TooLarge` and `NoRoom` are about sizes, `Unknown` about an upload, and `Denied` is the S3 store's answer. */
export type BlobFault = 'TooLarge' | 'NoRoom' | 'Unknown' | 'Mismatch' | 'Damaged' | 'Denied';

/** Trying again would not help. Its message is fit for users. Every other error of the store may pass. */
export class BlobError extends Error {
  override name = 'BlobError';
  readonly fault: BlobFault;

  constructor(fault: BlobFault, message: string, options?: ErrorOptions) {
    super(message, options);
    this.fault = fault;
  }
}
