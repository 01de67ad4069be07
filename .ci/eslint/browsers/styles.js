// Finds CSS that a supported browser lacks.
import { generate, parse, walk } from "@eslint/css-tree";
import { data, lacking, rule } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const { color, gradient, image, length } = types;
const FUNCTIONS = { ...types["basic-shape"], ...types["easing-function"], ...color, ...gradient, ...image, ...types };
const UNIT_FAMILIES = [
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^cq/, "container_query_length_units"],
];

function isMoreThanOneCompound(list) {
  return list.children.size > 1 || list.children.first.children.some(({ type }) => type === "Combinator");
}

/** Yields the name and the compatibility data of what one node uses. */
function* featuresOf(node, { declaration, rule: outerRule }) {
  const name = typeof node.name === "string" ? node.name.toLowerCase() : "";
  switch (node.type) {
    case "PseudoClassSelector":
      yield [`:${name}`, selectors[name]];
      if (name === "not" && node.children && isMoreThanOneCompound(node.children.first)) {
        yield [":not() of a list or a complex selector", selectors.not.selector_list];
      }
      break;
    case "PseudoElementSelector":
      yield [`::${name}`, selectors[name]];
      break;
    case "Nth":
      if (node.selector) yield [":nth-child(… of …)", selectors["nth-child"].of_syntax];
      break;
    case "Rule":
      if (outerRule) yield ["Nesting", selectors.nesting];
      break;
    case "Atrule":
      yield [`@${name}`, atRules[name]];
      if (outerRule) yield ["Nesting", selectors.nesting];
      break;
    case "Feature":
      yield [`(${name})`, atRules.media[name]];
      break;
    case "FeatureRange":
      yield ["A range in a media query", atRules.media.range_syntax];
      break;
    case "Declaration":
      yield [node.property, properties[node.property]];
      break;
    case "Identifier":
      yield [`${declaration?.property}: ${name}`, properties[declaration?.property]?.[name] ?? types.global_keywords[name]];
      break;
    case "Function":
      yield [`${name}()`, FUNCTIONS[name]];
      break;
    case "Dimension":
      yield [node.unit, length[UNIT_FAMILIES.find(([start]) => start.test(node.unit))?.[1] ?? node.unit]];
  }
}

/** Calls `report` for each gap in a css-tree `tree`, unless an `@supports` around it asks for that. */
export function checkTree(tree, report) {
  const guards = [];
  walk(tree, {
    enter(node) {
      if (node.type === "Atrule" && node.name === "supports") guards.push(new Set());
      const isAsking = this.atrulePrelude && this.atrule.name === "supports";
      const hasPrefixed = (prefix) =>
        this.block?.children.some(({ property }) => property === prefix + (this.declaration ?? node).property);
      for (const [name, feature] of featuresOf(node, this)) {
        if (isAsking && !/\b(not|or)\b/.test(generate(this.atrulePrelude))) guards.at(-1).add(name);
        if (!isAsking && !guards.some((guard) => guard.has(name))) report(node, name, lacking(feature, hasPrefixed));
      }
    },
    leave(node) {
      if (node.type === "Atrule" && node.name === "supports") guards.pop();
    },
  });
}

export const styles = rule((context, report) => ({
  StyleSheet() {
    checkTree(parse(context.sourceCode.text, { positions: true, parseCustomProperty: true }), report);
  },
}));
