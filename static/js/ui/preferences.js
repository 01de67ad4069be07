// On/off switches that the browser remembers, where it is allowed to.

export function rememberedSwitch(id) {
  const button = document.getElementById(id);
  const isOn = () => button?.getAttribute("aria-checked") !== "false";
  try {
    button?.setAttribute("aria-checked", localStorage.getItem(id) !== "false");
  } catch {
    // Storage is blocked: the switch starts on.
  }
  button?.addEventListener("click", () => {
    button.setAttribute("aria-checked", !isOn());
    try {
      localStorage.setItem(id, isOn());
    } catch {
      // Storage is blocked: the choice lasts for this page.
    }
  });
  return isOn;
}
