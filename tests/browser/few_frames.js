// A page draws some twelve frames a second, as on a slow phone. Each is drawn in software.
{
  const REST_MS = 70;
  const atNextFrame = requestAnimationFrame;
  const waiting = new Map();
  let [requests, drawnAt, asked] = [0, 0, false];

  const draw = (now) => {
    [drawnAt, asked] = [Date.now(), false];
    for (const request of [...waiting.keys()]) {
      const callback = waiting.get(request);
      waiting.delete(request);
      try {
        callback?.(now);
      } catch (error) {
        reportError(error);
      }
    }
  };

  window.requestAnimationFrame = (callback) => {
    if (!asked) setTimeout(() => atNextFrame(draw), Math.max(0, drawnAt + REST_MS - Date.now()));
    asked = true;
    waiting.set(++requests, callback);
    return requests;
  };
  window.cancelAnimationFrame = (request) => waiting.delete(request);
}
