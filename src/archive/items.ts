import { Destination } from './destination.ts';

/** Makes the folder for an artifact, or below it the numbered one of an item, which is never a symbolic link. */
export function folderFor(folder: string, item: number | undefined): string {
  const destination = new Destination(folder);
  if (item === undefined) return folder;
  destination.folder(String(item));
  return `${folder}/${item}`;
}
