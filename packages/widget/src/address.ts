/** `address` in its normal form if it is absolute and uses one of `schemes`. The browser's own parser decides. */
function withScheme(address: string | undefined, schemes: readonly string[]): string | undefined {
  try {
    const url = new URL(address ?? "");
    return schemes.includes(url.protocol) ? url.href : undefined;
  } catch {
    return undefined;
  }
}

export const webAddress = (address?: string) => withScheme(address, ["http:", "https:"]);
export const pictureAddress = (address?: string) =>
  address?.startsWith("data:image/") ? address : webAddress(address);
export const linkAddress = (address?: string) => withScheme(address, ["http:", "https:", "tel:", "mailto:"]);
