// Swagger UI, with its online validator off: the page asks no other host for anything.

/**
 * The parts of Swagger UI's plugin system that this page uses.
 * @typedef {{createElement: (type: unknown, props: object | null, ...children: unknown[]) => unknown}} React
 * @typedef {(Original: unknown, system: {React: React}) => (props: {description?: string}) => unknown} Wrapper
 */

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange = followTheme;
followTheme();

/**
 * Mends Swagger UI for a screen reader: its paths are links inside buttons, and its fields have
 * no labels.
 * @returns {{components: object, wrapComponents: Record<string, Wrapper>}}
 */
const accessible = () => ({
  components: { DeepLink: (/** @type {{text: string}} */ { text }) => text },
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

// The page loads Swagger UI as a plain script, which defines this function.
/** @type {(options: object) => void} */
const showReference = Reflect.get(window, "SwaggerUIBundle");

showReference({
  url: "/openapi.yaml",
  dom_id: "#page",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  plugins: [accessible],
  // The highlighter's colours are too faint to read.
  syntaxHighlight: false,
  validatorUrl: null,
});
