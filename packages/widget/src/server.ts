/** The API lives where this script came from, which is known only while the script first runs. */
export const server = new URL(".", (document.currentScript as HTMLScriptElement | null)?.src || location.href);
