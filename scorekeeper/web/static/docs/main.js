// Swagger UI, with its online validator off: the page asks no other host for anything.

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange();

// For a screen reader: Swagger UI's paths are links inside buttons, and its fields have no labels.
const accessible = () => ({
  components: { DeepLink: ({ text }) => text },
  wrapComponents: {
    TextArea:
      (Original, { React }) =>
      (props) =>
        React.createElement(Original, { "aria-label": "Request body", ...props }),
    JsonSchemaForm:
      (Original, { React }) =>
      (props) =>
        React.createElement(
          "label",
          null,
          React.createElement("span", { className: "unseen" }, props.description),
          React.createElement(Original, props),
        ),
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
