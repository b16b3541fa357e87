/**
 * A `fetch` that reaches only loopback. Any other address goes to the Zoom stand-in, which is told where it was meant for.
 * So the product's rule about hosts runs unchanged, and a breach of it shows in the stand-in's requests.
 */
export const fetchThrough = (standInUrl, realFetch) => (input, init) => {
  const url = new URL(input.url ?? input);
  if (url.hostname === "127.0.0.1") return realFetch(input, init);
  return realFetch(`${standInUrl}/?${new URLSearchParams({ meantFor: url.href })}`, init);
};

// A bundle's process loads this file with `--import`.
if (process.env.ZOOM_STAND_IN) globalThis.fetch = fetchThrough(process.env.ZOOM_STAND_IN, fetch);
