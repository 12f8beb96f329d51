// laglab's line protocol, for Node.js. Your netcode imports this file and need not change it.
'use strict';
const fs = require('fs');

const SERVER = -1;
const settings = new Map();
let answers = '';

// Standard output carries the protocol.
console.log = console.info = console.debug = console.error;

function say(line) {
  answers += line + '\n';
}

const pose = (at) => `${at.x} ${at.y} ${at.z ?? 0} ${at.life ?? 0}`;

// What one server, client or peer is given. Times are nanoseconds, and distances are metres.
class Node {
  constructor(room, address, now, seed, isSpectator) {
    Object.assign(this, room, {address, now, seed, isSpectator});
  }

  send(to, bytes) {
    const buffer = Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes);
    say(`send ${to} ${buffer.toString('hex')}`);
  }
  wakeAt(time) { say(`wake_at ${Math.ceil(time)}`); }
  setting(name) { say(`read ${name}`); return settings.get(name); }
  count(name, amount = 1) { say(`count ${name} ${amount}`); }
  sample(name, value) { say(`sample ${name} ${value}`); }
  fail(message) { say(`fail ${String(message).replace(/\n/g, ' ')}`); }

  pressed(input) { say(`pressed ${input}`); }
  predicted(input, at) { say(`predicted ${input} ${pose(at)}`); }
  shown(input) { say(`shown ${input}`); }
  ran(client, input, missed, at) { say(`ran ${client} ${input} ${+missed} ${pose(at)}`); }
  reconciled(input, metres, snapped) { say(`reconciled ${input} ${metres} ${+snapped}`); }
  took(tick) { say(`took ${tick}`); }
  placed(tick, body, at) { say(`placed ${tick} ${body} ${pose(at)}`); }
  drew(tick, body, at) { say(`drew ${tick} ${body} ${pose(at)}`); }
  checksum(tick, hash) { say(`checksum ${tick} ${hash}`); }
  frame(stalled, rolledBack) { say(`frame ${+stalled} ${rolledBack}`); }
  rtt(nanoseconds) { say(`rtt ${nanoseconds}`); }
}

// Calls `handle` with each line, and writes the answers once for all the lines that came together.
function forEachLine(handle) {
  // These show laglab how far the code had come, if it throws.
  process.on('exit', () => fs.writeSync(1, answers));
  const chunk = Buffer.alloc(1 << 16);
  let partial = Buffer.alloc(0);
  for (let size; (size = fs.readSync(0, chunk, 0, chunk.length, null)) > 0;) {
    const bytes = partial.length ? Buffer.concat([partial, chunk.subarray(0, size)]) : chunk;
    const length = partial.length + size;
    const end = bytes.lastIndexOf(10, length - 1) + 1;
    if (end > 0) bytes.toString('utf8', 0, end - 1).split('\n').forEach(handle);
    if (partial.length || end < length) partial = Buffer.from(bytes.subarray(end, length));
    fs.writeSync(1, answers);
    answers = '';
  }
}

// `start(node)` returns an object with any of receive(from, bytes, arrival), tick(number, input),
// wake(), event(name, client) and stop(). `traits` are any of peers, prompt, timers, kicks, rounds.
function run(start, traits = []) {
  const running = new Map();
  let room;

  function call(words) {
    const [kind, address, now] = [words[0], +words[1], +words[2]];
    if (kind === 'start') {
      const node = new Node(room, address, now, +words[3], words[4] === '1');
      running.set(address, {node, code: start(node)});
      return;
    }
    const {node, code} = running.get(address);
    node.now = now;
    if (kind === 'tick') {
      const input = words.length > 4 ? {} : null;
      for (let i = 4; i < words.length; i++) input[room.inputNames[i - 4]] = +words[i];
      code.tick?.(+words[3], input);
    } else if (kind === 'receive') {
      code.receive?.(+words[3], Buffer.from(words[5], 'hex'), +words[4]);
    } else if (kind === 'event') {
      code.event?.(words[3], +words[4]);
    } else {
      code[kind]?.();
    }
  }

  forEachLine((line) => {
    const words = line.split(' ');
    if (words[0] === 'hello') {
      room = {tickRate: +words[2], clients: +words[3], inputNames: words.slice(4)};
      say(['netcode', 1, ...traits].join(' '));
    } else if (words[0] === 'setting') {
      settings.set(words[1], words.slice(2).join(' '));
    } else {
      call(words);
    }
    say('done');
  });
}

module.exports = {SERVER, run};
