/* global SwaggerUIBundle */

/** @typedef {{description?: string, responses?: Record<string, {content?: object}>}} Operation */

const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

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

// Swagger UI would put a link inside each button. The button sets the same address.
const DeepLink = (/** @type {{text: unknown}} */ { text }) => text;

SwaggerUIBundle({
  spec: { ...spec, servers: [{ url: server }] },
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  displayOperationId: true,
  defaultModelsExpandDepth: 0,
  // The default theme's numbers lack contrast.
  syntaxHighlight: { theme: "tomorrow-night" },
  plugins: [() => ({ components: { DeepLink }, statePlugins: { spec: { wrapSelectors: { allowTryItOutFor } } } })],
  // The default sends the document's address to a validator on another host.
  validatorUrl: null,
});
