/** Opens a session's server-sent events, and gathers them as they come. */
export async function eventStream(url: string, { path, headers }: { path: string; headers: object }, lastId?: string) {
  const leaving = new AbortController();
  const response = await fetch(`${url}${path}/events`, {
    headers: { ...headers, ...(lastId !== undefined && { "last-event-id": lastId }) },
    signal: leaving.signal,
  });
  let text = "";
  async function read() {
    for await (const chunk of response.body?.pipeThrough(new TextDecoderStream()) ?? []) text += chunk;
  }
  return {
    response,
    events: () =>
      [...text.matchAll(/^id: (\d+)\ndata: (.*)\n\n/gm)].map(([, id, data]) => ({ id, ...JSON.parse(data as string) })),
    ended: read().then(
      () => "cleanly",
      () => "cut",
    ),
    close: () => leaving.abort(),
  };
}
