// Listens to what is sent to the speakers, and stands in for a gamepad, which DevTools cannot plug in.

globalThis.pads = [];
navigator.getGamepads = () => pads;

globalThis.loudest = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (time) {
  loudest = Math.max(loudest, ...this.buffer.getChannelData(0));
  start.call(this, time);
};
