import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { pictureAddress } from "#text";
import { server } from "../server.ts";

/** The shop's own, to which relative addresses lead. */
export const Site = createContext<string | undefined>(undefined);

export const useSite = () => useContext(Site);

/** A flow's own pictures are on the chat's server. */
export function usePictureAddress(address: string | undefined): string | undefined {
  const site = useSite();
  return address?.startsWith("/v1/tenants/") ? new URL(`.${address}`, server).href : pictureAddress(address, site);
}
