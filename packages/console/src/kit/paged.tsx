import useSWRInfinite, { type SWRInfiniteConfiguration } from "swr/infinite";
import { api, withQuery } from "./api.ts";
import { Button } from "./button.tsx";
import { useKitStrings } from "./strings.ts";

interface ListPage<T> {
  items: readonly T[];
  next_cursor: string | null;
}

/** A list that grows by its cursor. `more` is the button that fetches the next slice, while there is one. */
export function usePaged<T, Page extends ListPage<T> = ListPage<T>>(
  path: string,
  query: Record<string, string>,
  options?: SWRInfiniteConfiguration<Page>,
) {
  const t = useKitStrings();
  const { data, error, mutate, size, setSize } = useSWRInfinite<Page>(
    (_, before: Page | null) =>
      before && !before.next_cursor ? null : withQuery(path, { ...query, cursor: before?.next_cursor }),
    (key: string) => api<Page>("GET", key),
    { revalidateAll: true, revalidateOnMount: true, ...options },
  );
  const more = data?.at(-1)?.next_cursor && (
    <div className="more">
      <Button data-action="more" busy={size > data.length && !error} onClick={() => setSize(data.length + 1)}>
        {t.more}
      </Button>
    </div>
  );
  return { data: data?.flatMap(({ items }) => items), pages: data ?? [], error, mutate, more };
}
