import { useState } from "react";
import type { Mapping } from "#protocol";
import { readLargeRecord, writeLargeRecord } from "#unsent";
import { base64Of, useRequest, useStoredState, useTenant } from "../../kit/index.ts";

/** A file that has been chosen and not yet added to the draft, and what has been said of its columns. */
interface Pending {
  readonly name: string;
  /** Tells its stored bytes from those of a file that another tab chose. */
  readonly at: number;
  /** Whether it was read from a shop's address. */
  readonly isFetched?: boolean;
  readonly mapping?: Mapping;
  readonly confirmed?: boolean;
}

interface StoredFile {
  readonly format: 1;
  readonly at: number;
  readonly base64: string;
}

export const usePendingState = () => useStoredState<Pending | null>("catalogue/upload", null);

/** The upload under way. It outlives a reload, bytes and all, until `forget`. */
export function usePendingUpload() {
  const { tenant, me } = useTenant();
  const key = `senda/catalogue-upload/${encodeURIComponent(tenant)}/${encodeURIComponent(me)}`;
  const [pending, setPending] = usePendingState();
  const [chosen, setChosen] = useState<StoredFile>();
  const stored = useRequest(
    () => (pending && pending.at !== chosen?.at ? readLargeRecord<StoredFile>(key) : undefined),
    [key, pending?.at],
  );
  const upload = [chosen, stored.data].find((file) => file && file.at === pending?.at)?.base64;

  return {
    pending,
    /** In base64. */
    upload,
    async choose(file: File, isFetched?: boolean) {
      const record = { format: 1, at: Date.now(), base64: await base64Of(file) } as const;
      await writeLargeRecord(key, record);
      // A browser with no room for the file has still kept the corrections.
      const mapping = upload === undefined && pending?.name === file.name ? pending.mapping : undefined;
      setChosen(record);
      setPending({ name: file.name, at: record.at, isFetched, mapping });
    },
    setMapping: (mapping: Mapping, confirmed = false) => setPending((now) => now && { ...now, mapping, confirmed }),
    forget() {
      setPending(null);
      void writeLargeRecord(key);
    },
  };
}
