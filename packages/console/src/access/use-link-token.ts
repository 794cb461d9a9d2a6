import { useLocationProperty } from "wouter/use-browser-location";

/** The secret of the link that opened the page. It is in the fragment, which no server gets. */
export const useLinkToken = () => new URLSearchParams(useLocationProperty(() => location.hash).slice(1)).get("token");
