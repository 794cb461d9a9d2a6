import sharp, { type Sharp } from "sharp";

/** The longest side, in pixels: enough to tell one insect from another. */
const SIDE = 2_000;

/** A logo is shown 40 pixels wide, on screens of up to four times that density. */
const LOGO_SIDE = 256;

type Refused = { readonly refused: "not_a_photo" | "photo_too_large" };
export type Reencoded = { readonly jpeg: Uint8Array } | Refused;
export type ReencodedLogo = { readonly png: Uint8Array } | Refused;

interface Given {
  readonly bytes: Uint8Array;
  readonly mostPixels: number;
}

// A stranger's file reaches no reader but these four, and so none that follows an address or a path in it.
sharp.block({ operation: ["VipsForeignLoad"] });
sharp.unblock({ operation: ["Jpeg", "Png", "Webp", "Heif"].map((format) => `VipsForeignLoad${format}Buffer`) });
sharp.cache(false);

/** A job for the pool: the same picture, upright and shrunk, in a new file that holds nothing but its pixels. */
export const reencode = (given: Given): Promise<Reencoded> =>
  redraw(given, SIDE, async (picture) => ({
    jpeg: await picture.flatten({ background: "white" }).jpeg({ quality: 82 }).toBuffer(),
  }));

/** Likewise, but what is transparent stays so. */
export const reencodeLogo = (given: Given): Promise<ReencodedLogo> =>
  redraw(given, LOGO_SIDE, async (picture) => ({ png: await picture.png().toBuffer() }));

async function redraw<T>(
  { bytes, mostPixels }: Given,
  side: number,
  write: (picture: Sharp) => Promise<T>,
): Promise<T | Refused> {
  try {
    // Only the header is read here.
    const { width, height, compression } = await sharp(bytes, { limitInputPixels: false }).metadata();
    if (width * height > mostPixels) return { refused: "photo_too_large" };
    const picture = compression === "hevc" ? await fromHeic(bytes, mostPixels) : sharp(bytes, { failOn: "error" });
    if (!picture) return { refused: "photo_too_large" };
    return await write(picture.autoOrient().resize(side, side, { fit: "inside", withoutEnlargement: true }));
  } catch {
    return { refused: "not_a_photo" };
  }
}

type Sized = { width: number; height: number };

/** What heic-decode returns. Its published types are out of date. */
type Images = (Sized & { decode(): Promise<Sized & { data: Uint8ClampedArray }> })[] & { dispose(): void };

/** sharp's own build has no decoder for an iPhone's photos. This one turns them upright as it reads. */
async function fromHeic(buffer: Uint8Array, mostPixels: number): Promise<Sharp | undefined> {
  const { default: heic } = await import("heic-decode");
  const images = (await heic.all({ buffer })) as unknown as Images;
  try {
    // The first image may not be the one whose size the header gave.
    const [first] = images;
    if (!first || first.width * first.height > mostPixels) return undefined;
    const { width, height, data } = await first.decode();
    return sharp(data, { raw: { width, height, channels: 4 } });
  } finally {
    images.dispose();
  }
}
