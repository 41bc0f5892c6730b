// Listens to all that the page sends to its speakers, however it is made.
{
  // The worklet counts the samples since a sine of 500 Hz was last broken.
  const worklet = `registerProcessor("ears", class extends AudioWorkletProcessor {
    a = 0; b = 0; unbroken = 0;
    process([[samples = new Float32Array(128)]]) {
      for (const c of samples) {
        const expected = 2 * Math.cos(2 * Math.PI * 500 / sampleRate) * this.b - this.a;
        this.unbroken = Math.abs(c - expected) < 0.002 && (c || this.b) ? this.unbroken + 1 : 0;
        this.a = this.b;
        this.b = c;
        if (this.unbroken % (sampleRate / 2) === 1) this.port.postMessage(this.unbroken / sampleRate);
      }
      return true;
    }
  })`;
  const connect = AudioNode.prototype.connect;
  let analyser;

  // longestTone is the longest that the tone has gone on with no gap or click, in seconds.
  window.longestTone = 0;
  window.loudness = () => {
    const samples = new Float32Array(2048);
    analyser?.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  };
  window.soundTime = () => analyser.context.currentTime;

  AudioNode.prototype.connect = function (to, ...rest) {
    const context = this.context;
    if (to === context.destination) {
      if (!analyser) {
        analyser = context.createAnalyser();
        context.audioWorklet?.addModule(URL.createObjectURL(new Blob([worklet], { type: "text/javascript" }))).then(() => {
          const ears = new AudioWorkletNode(context, "ears", { numberOfOutputs: 0 });
          ears.port.onmessage = message => longestTone = Math.max(longestTone, message.data);
          connect.call(analyser, ears);
        });
      }
      connect.call(this, analyser);
    }
    return connect.call(this, to, ...rest);
  };
}
