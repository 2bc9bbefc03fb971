// Python runs in a worker, so that the page stays alive and an endless loop can be stopped.
const BROKEN = {
  load: "Python could not be loaded. Check your connection, and try again.",
  run: "Python crashed, perhaps for lack of memory. Your answer is kept.",
};

const python = (() => {
  let worker, ready, running;

  function stop(why) {
    worker?.terminate();
    worker = ready = null;
    running?.reject(new Error(why));
  }

  function start() {
    if (worker) return;
    worker = new Worker("python/worker.js", { type: "module" });
    worker.onerror = () => stop(BROKEN.load);
    worker.onmessage = ({ data }) => {
      if (data.broken) return stop(BROKEN[data.broken]);
      ready = true;
      if (data.outcome) running?.resolve(JSON.parse(data.outcome));
      else running?.listen(data);
    };
  }

  // `listen` hears {started} when the code begins to run, and {printed} for what it prints.
  async function check(request, listen) {
    if (running) stop("Stopped, because you checked another answer.");
    start();
    if (!ready) listen({ loading: true });
    worker.postMessage(JSON.stringify(request));
    const own = (running = { listen });
    try {
      return await new Promise((resolve, reject) => Object.assign(own, { resolve, reject }));
    } finally {
      if (running === own) running = null;
    }
  }

  return { start, stop, check };
})();
