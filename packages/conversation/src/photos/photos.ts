import type { Wording } from "#engine";
import { collectedFields, type Flow, involvesStaff } from "#engine";
import { MB } from "#flow";
import { pooledJobs } from "#pool";
import { PHOTO_LIMITS } from "#protocol";
import type { Session, Sessions } from "#store";
import { admitPhoto, photosOf } from "../admission/admit.ts";
import { phrasedRefusal, Refusal } from "../admission/refusal.ts";
import { idOfBytes, isLeftOver, type Upload } from "../files/upload.ts";
import { waitingLimit } from "../files/waiting-limit.ts";
import type { Reencoded, ReencodedLogo, reencode, reencodeLogo } from "./reencode.ts";

const run = pooledJobs<{ reencode: typeof reencode; reencodeLogo: typeof reencodeLogo }>(
  "./reencode",
  import.meta.url,
  30_000,
);
const withinLimit = waitingLimit<Reencoded>(12, "photos", { refused: "photo_too_large" });
const withinLogoLimit = waitingLimit<ReencodedLogo>(4, "logos", { refused: "photo_too_large" });

/** The photo field that is being asked. After a hand-off, a photo may also come before its question. */
export function photoFieldAt(flow: Flow, { head, last: { question, status } }: Session): string | undefined {
  if (question?.type === "photo") return question.field;
  if (status !== "handed_off") return undefined;
  const isMissing = (name: string) => !Object.hasOwn(head.snapshot.facts, name);
  return [...collectedFields(flow)].find((name) => flow.fields.get(name)?.type === "photo" && isMissing(name));
}

/** Whether a question or a person would take a photo now. */
export const isPhotoWanted = (flow: Flow, session: Session) =>
  photoFieldAt(flow, session) !== undefined || involvesStaff(session.head.snapshot.custody);

/** Stores a photo with its session, then calls `send` with its id, which is the hash of the file. */
export async function withPhoto<T>(
  sessions: Sessions,
  session: Session,
  wording: Wording,
  upload: Upload,
  send: (id: string) => Promise<T>,
): Promise<T> {
  const { tenant, id: sessionId } = session.head;
  const bytes = await upload(PHOTO_LIMITS.megabytes * MB);
  if (!bytes) throw phrasedRefusal(wording, "photo_too_large", PHOTO_LIMITS);
  const id = await idOfBytes(bytes);
  if (photosOf(session).includes(id)) return send(id);

  admitPhoto(wording, session);
  const reencoded = await reencodeInPool(bytes);
  if ("refused" in reencoded) throw phrasedRefusal(wording, reencoded.refused, PHOTO_LIMITS);
  const document = sessions.of(tenant, sessionId, "photos").at(id);
  await document.put({ jpeg: Buffer.from(reencoded.jpeg).toString("base64") });
  return send(id).catch(async (error) => {
    if (await isLeftOver(sessions, session, error, (now) => photosOf(now).includes(id))) await document.delete();
    throw error;
  });
}

export const reencodeInPool = (bytes: Uint8Array) =>
  withinLimit(() => run("reencode", { bytes, mostPixels: PHOTO_LIMITS.megapixels * 1e6 }));

export const reencodeLogoInPool = (bytes: Uint8Array, mostPixels: number) =>
  withinLogoLimit(() => run("reencodeLogo", { bytes, mostPixels }));

/** As a JPEG. */
export async function readPhoto(sessions: Sessions, { head }: Session, id: string): Promise<Buffer> {
  const photo = await sessions.of(head.tenant, head.id, "photos").at(id.slice(0, 64)).get();
  if (!photo) throw new Refusal("not_found", "This session has no such photo.");
  return Buffer.from(photo.jpeg, "base64");
}
