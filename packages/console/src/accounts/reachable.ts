const OWN_MACHINE = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"];

/** With no `SENDA_PUBLIC_URL`, the server knows itself only by an address that opens on no other machine. */
export function reachable(link: string): string {
  const { hostname, pathname, hash } = new URL(link);
  return OWN_MACHINE.includes(hostname) ? location.origin + pathname + hash : link;
}
