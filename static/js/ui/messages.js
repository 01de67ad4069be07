// The page's sentences, translated by the server.

const messages = JSON.parse(document.getElementById("messages").textContent);

export const learn = (more) => Object.assign(messages, more);

export function say(key, values = {}) {
  return messages[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
