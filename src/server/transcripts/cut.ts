/** Why a turn's messages cannot be stored, in words for the transcript's readers. */
export class Cut extends Error {
  override name = 'Cut';
}
