// Plays a game's mix. It is made between frames, a little ahead of the speakers.

// As SAMPLE_RATE in source.rs.
const RATE = 48000;
const INTERVAL_MILLISECONDS = 10;

// In seconds. The lead grows while a slow game leaves gaps, and shrinks again while it leaves none.
const LEAST_LEAD = 0.06;
const MOST_LEAD = 0.25;
const LEAD_GROWTH = 1.3;
const LEAD_DECAY = 0.9995;

let context;
let timer;

// A browser allows sound only once the player has done something, and Safari only within that very event.
function wake() {
  context ??= new AudioContext({ sampleRate: RATE });
  context.resume();
}

for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
  addEventListener(type, wake);
}

// `mix` gives as many frames as it is asked for, with left and right interleaved.
export function start(mix) {
  wake();
  let lead = LEAST_LEAD;
  let lastTime = performance.now();
  // In frames of the context's clock, where what has been queued ends.
  let end;
  const topUp = () => {
    const elapsed = Math.min((performance.now() - lastTime) / 1000, MOST_LEAD);
    lastTime = performance.now();
    if (document.hidden || context.state !== "running") {
      end = undefined;
      // Until they can be heard, sounds keep time. Otherwise all that were started would come at once.
      mix(document.hidden ? 0 : Math.round(elapsed * RATE));
      return;
    }
    const now = Math.ceil(context.currentTime * RATE);
    lead = end < now ? Math.min(lead * LEAD_GROWTH, MOST_LEAD) : Math.max(lead * LEAD_DECAY, LEAST_LEAD);
    if (!(end >= now)) {
      end = now + Math.round((LEAST_LEAD / 2) * RATE);
    }
    const frames = now + Math.round(lead * RATE) - end;
    if (frames > 0) {
      queue(mix(frames), end);
      end += frames;
    }
  };
  timer = setInterval(() => oxelPage.guard(topUp), INTERVAL_MILLISECONDS);
}

export function stop() {
  clearInterval(timer);
}

function queue(samples, startFrame) {
  const buffer = context.createBuffer(2, samples.length / 2, RATE);
  for (const channel of [0, 1]) {
    buffer.getChannelData(channel).set(samples.filter((_, index) => index % 2 === channel));
  }
  const node = new AudioBufferSourceNode(context, { buffer });
  node.connect(context.destination);
  node.start(startFrame / RATE);
}
