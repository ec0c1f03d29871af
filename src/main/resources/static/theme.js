// Light or dark. This is no module and is not deferred, so the choice is in place before anything is painted.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");

  const show = () => {
    root.dataset.theme = localStorage.getItem("theme") ?? systemTheme();
    document.dispatchEvent(new Event("themechange"));
  };

  document.addEventListener("click", ({target}) => {
    if (!target.closest("[data-switch-theme]")) return;
    const wanted = root.dataset.theme === "dark" ? "light" : "dark";
    // Switching back to what the system has follows the system again.
    if (wanted === systemTheme()) localStorage.removeItem("theme");
    else localStorage.setItem("theme", wanted);
    show();
  });
  system.addEventListener("change", show);
  addEventListener("storage", show);
  show();
}
