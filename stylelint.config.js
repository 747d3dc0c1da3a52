// Holds the pages' styles to the browsers that package.json lists.

// A browser that lacks one of these shows the same page, a little plainer.
const POLISH = [
  "properties.overscroll-behavior",
  "properties.text-wrap",
  "selectors.after.animation_and_transition_support",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: POLISH, partialImplementation: true } }],
    // The plugin does not look inside keyframes. Use `transform`.
    "property-disallowed-list": ["translate", "scale", "rotate"],
  },
};
