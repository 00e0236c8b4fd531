/* global SwaggerUIBundle */

/** @typedef {{description?: string, responses?: Record<string, {content?: object}>}} Operation */

document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);

// The page's own address is right under any path prefix, whatever a proxy tells the server.
const server = new URL(".", location.href).href.replace(/\/$/, "");
/** @type {{paths: Record<string, {get?: Operation}>}} */
const spec = await (await fetch("openapi.json")).json();

// Swagger UI shows a response only when it is complete, so it would wait for a stream until the game ends.
const streams = new Set();
for (const [path, { get }] of Object.entries(spec.paths)) {
  if (!get || !("text/event-stream" in (get.responses?.[200]?.content ?? {}))) continue;
  streams.add(path);
  get.description = `${get.description ?? ""}

**This page cannot show a stream.** Try the \`events\` operation here, or read the stream in a terminal:

    curl -N ${server}${path}`;
}
const allowTryItOutFor = () => (/** @type {unknown} */ _, /** @type {string} */ path) => !streams.has(path);

SwaggerUIBundle({
  spec: { ...spec, servers: [{ url: server }] },
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  displayOperationId: true,
  defaultModelsExpandDepth: 0,
  plugins: [() => ({ statePlugins: { spec: { wrapSelectors: { allowTryItOutFor } } } })],
  // The default sends the document's address to a validator on another host.
  validatorUrl: null,
});
