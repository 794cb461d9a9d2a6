/** Far more than any reading needs, reasoning included. */
const LARGEST_BODY = 1_000_000;

export class BodyTooLarge extends Error {}

/** An answer that is no success. Thrown past the client, which keeps only the error bodies of OpenAI's own shape. */
export class Unsuccessful extends Error {
  readonly status: number;
  readonly headers: Headers;
  readonly body: string;

  constructor({ status, headers }: Response, body: string) {
    super(`HTTP ${status}`);
    this.status = status;
    this.headers = headers;
    this.body = body;
  }
}

/**
 * A `fetch` that sends only our own headers, since the OpenAI client adds more from the environment, and follows no
 * redirect. It reads the body itself, so that the request's signal also ends a body that stalls.
 */
export function sealedFetch(apiKey: string | undefined): typeof fetch {
  const headers = {
    accept: "application/json",
    "content-type": "application/json",
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  return async (url, init) => {
    const response = await fetch(url, { ...init, headers, redirect: "manual" });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > LARGEST_BODY) throw new BodyTooLarge();
      chunks.push(chunk);
    }
    if (!response.ok) throw new Unsuccessful(response, Buffer.concat(chunks).toString());
    const received = new Headers(response.headers);
    // Small servers often mislabel their JSON, and the client would then hand it over unparsed.
    received.set("content-type", "application/json");
    return new Response(size > 0 ? Buffer.concat(chunks) : null, { status: response.status, headers: received });
  };
}
