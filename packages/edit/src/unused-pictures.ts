import type { Sources } from "./project.ts";

export const isPicture = (name: string) => name.startsWith("images/");

/** The pictures that no other file names. As when a folder is read, a name anywhere in a text counts. */
export function unusedPictures(sources: Sources): string[] {
  const pictures = Object.keys(sources).filter(isPicture);
  if (pictures.length === 0) return [];
  const texts = Object.entries(sources).flatMap(([name, text]) =>
    isPicture(name) || name.startsWith("catalogue.") ? [] : text.normalize("NFC"),
  );
  // By its last part, since a flow may write the folders in another way, such as "images/./a.png".
  const endOf = (name: string) => name.slice(name.lastIndexOf("/")).normalize("NFC");
  return pictures.filter((name) => !texts.some((text) => text.includes(endOf(name))));
}
