// Lets a test take over the page's clock and its animation frames, so that what
// a game does in them does not depend on how busy the machine is.
{
  const realNow = performance.now.bind(performance);
  const realRequest = requestAnimationFrame.bind(window);
  let now = null; // until the test takes over
  let deliver;
  const nextRequest = () => new Promise(resolve => deliver = resolve);
  let request = nextRequest();

  performance.now = () => now ?? realNow();
  window.requestAnimationFrame = callback => now === null ? realRequest(callback) : deliver(callback);

  // runFrames lets gap milliseconds pass, and then runs count frames at 60 Hz.
  // No frame runs between its calls.
  window.runFrames = async (count, gap) => {
    // The clock stops well after the last frame. Ebitengine sleeps if the next one
    // comes too soon, and would never wake.
    now ??= realNow() + 50;
    now += gap;
    for (let i = 0; i < count; i++) {
      const callback = await request;
      request = nextRequest();
      await new Promise(done => realRequest(() => done(callback(now += 1000 / 60))));
    }
    await request;
    return true;
  };
}
