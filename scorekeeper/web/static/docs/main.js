// Swagger UI, with its online validator off: the page asks no other host for anything.

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange();

// For a screen reader: Swagger UI's paths are links inside buttons, and its editor has no label.
const accessible = () => ({
  components: { DeepLink: ({ text }) => text },
  wrapComponents: {
    TextArea: (Original, { React }) => (props) =>
      React.createElement(Original, { "aria-label": "Request body", ...props }),
  },
});

SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#page",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  plugins: [accessible],
  // The highlighter's colours are too faint to read.
  syntaxHighlight: false,
  validatorUrl: null,
});
