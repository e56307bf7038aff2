// Swagger UI, with its online validator off: the page asks no other host for anything.

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange();

// Its own paths are links inside buttons, which a screen reader cannot tell apart.
const plainPaths = () => ({ components: { DeepLink: ({ text }) => text } });

SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#page",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  plugins: [plainPaths],
  // The highlighter's colours are too faint to read.
  syntaxHighlight: false,
  validatorUrl: null,
});
