// JupyterLab runs this file at its start, and expects it to register a container of modules.
// Ours has none: it only adds a style sheet, since an untrusted notebook's outputs may not.
(window._JUPYTERLAB ??= {})["what-to-try-next"] = { init() {} };
document.head.append(
  Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("notebook.css", document.currentScript.src) }),
);
