// What the oldest supported browsers lack, by MDN's compatibility data.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// The README and static/js/old-browser.js say the same.
const OLDEST = { chrome: "87", chrome_android: "87", safari: "15.4", safari_ios: "15.4", firefox: "98", firefox_android: "98" };

const isReached = (release, version) =>
  Boolean(release) && release.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;

/** The browsers without `feature`. `hasPrefixed(prefix)` says whether that spelling is given too. */
export function lacking(feature, hasPrefixed = () => false) {
  const works = (way, version) =>
    isReached(way.version_added, version) && !isReached(way.version_removed, version) &&
    !way.flags && !way.alternative_name && (!way.prefix || hasPrefixed(way.prefix));
  const support = feature?.__compat?.support ?? {};
  return Object.entries(OLDEST)
    .filter(([browser, version]) => support[browser] && ![support[browser]].flat().some((way) => works(way, version)))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}

/** A rule whose one option lists what may be missing; a property stands for its values too. */
export function rule(create) {
  return {
    meta: { type: "problem", schema: [{ type: "array", items: { type: "string" } }] },
    create(context) {
      const [harmless = []] = context.options;
      return create(context, (node, name, browsers) => {
        if (!browsers.length || harmless.includes(name) || harmless.includes(name.split(": ")[0])) return;
        context.report({ loc: node.loc, message: `${name} is missing from ${browsers.join(", ")}.` });
      });
    },
  };
}
