// A server-authoritative netcode with prediction, reconciliation and interpolation.
'use strict';
const laglab = require('./laglab.js');

const SNAPSHOT_EVERY = 3;  // ticks
const DRAW_BEHIND = 6;     // ticks: two snapshots, so that losing one does not show
const MOST_INPUTS = 255;   // in one datagram

// The simulation, which both ends share. A command is two sticks, each from -100 to 100.
function step(body, command, seconds) {
  const grip = Math.min(1, 6 * seconds);
  body.vx += (0.08 * command.x - body.vx) * grip;
  body.vy += (0.08 * command.y - body.vy) * grip;
  body.x += body.vx * seconds;
  body.y += body.vy * seconds;
}

const spawn = (client) => ({x: 2 * client, y: 0, vx: 0, vy: 0});

// Up: the first command's number, then each command that has not been acknowledged.
// Down: the tick, the next command wanted, the client's own body exactly, then every position.
class Server {
  constructor(node) {
    this.node = node;
    this.players = Array.from({length: node.clients}, (_, i) => ({body: spawn(i), next: 0}));
  }

  receive(client, bytes) {
    const player = this.players[client];
    for (let at = 4, number = bytes.readUInt32LE(0); at < bytes.length; at += 2, number++) {
      if (number < player.next) continue;
      step(player.body, {x: bytes.readInt8(at), y: bytes.readInt8(at + 1)}, 1 / this.node.tickRate);
      this.node.ran(client, number, false, player.body);
      player.next = number + 1;
    }
  }

  tick(tick) {
    this.players.forEach(({body}, client) => this.node.placed(tick, client, body));
    if (tick % SNAPSHOT_EVERY !== 0) return;
    const bytes = Buffer.alloc(40 + 8 * this.players.length);
    bytes.writeUInt32LE(tick, 0);
    this.players.forEach(({body}, client) => {
      bytes.writeFloatLE(body.x, 40 + 8 * client);
      bytes.writeFloatLE(body.y, 44 + 8 * client);
    });
    this.players.forEach(({body, next}, client) => {
      bytes.writeUInt32LE(next, 4);
      [body.x, body.y, body.vx, body.vy].forEach((v, i) => bytes.writeDoubleLE(v, 8 + 8 * i));
      this.node.send(client, bytes);
    });
  }
}

class Client {
  constructor(node) {
    this.node = node;
    this.body = spawn(node.address);
    this.pending = [];
    this.next = 0;
    this.snapshots = [];
    this.drawnTick = 0;
    // The bug: take the server's body, and forget the commands that it has yet to run.
    this.skipsReplay = node.setting('bug') === 'skip_replay';
  }

  tick(_, input) {
    if (input) this.press({x: Math.round(100 * input.strafe), y: Math.round(100 * input.forward)});
    this.draw();
  }

  press(command) {
    step(this.body, command, 1 / this.node.tickRate);
    this.node.predicted(this.next, this.body);
    this.pending.push({x: command.x, y: command.y, number: this.next++});

    const sent = this.pending.slice(0, MOST_INPUTS);
    const bytes = Buffer.allocUnsafe(4 + 2 * sent.length);
    bytes.writeUInt32LE(sent[0].number, 0);
    sent.forEach(({x, y}, i) => {
      bytes.writeInt8(x, 4 + 2 * i);
      bytes.writeInt8(y, 5 + 2 * i);
    });
    this.node.send(laglab.SERVER, bytes);
  }

  receive(_, bytes) {
    const tick = bytes.readUInt32LE(0);
    if (tick <= this.snapshots.at(-1)?.tick) return;
    this.node.took(tick);
    this.snapshots.push({tick, bytes});
    const next = bytes.readUInt32LE(4);
    if (next > 0) this.reconcile(next, [8, 16, 24, 32].map((at) => bytes.readDoubleLE(at)));
  }

  reconcile(next, [x, y, vx, vy]) {
    const before = this.body;
    this.body = {x, y, vx, vy};
    this.pending = this.pending.filter((command) => command.number >= next);
    const replayed = this.skipsReplay ? [] : this.pending;
    for (const command of replayed) step(this.body, command, 1 / this.node.tickRate);
    this.node.sample('replayed', replayed.length);
    const moved = Math.hypot(this.body.x - before.x, this.body.y - before.y);
    this.node.reconciled(next - 1, moved, true);
  }

  draw() {
    const snapshots = this.snapshots;
    if (snapshots.length < 2) return;
    const wanted = snapshots.at(-1).tick - DRAW_BEHIND + SNAPSHOT_EVERY / 2;
    const behind = wanted - ++this.drawnTick;
    this.drawnTick += Math.abs(behind) > 30 ? behind : behind / 100;
    while (snapshots.length > 2 && snapshots[1].tick <= this.drawnTick) snapshots.shift();

    const [from, to] = snapshots;
    const share = (this.drawnTick - from.tick) / (to.tick - from.tick);
    const between = (at) => from.bytes.readFloatLE(at) * (1 - share) + to.bytes.readFloatLE(at) * share;
    for (let other = 0; other < this.node.clients; other++) {
      if (other === this.node.address) continue;
      this.node.drew(this.drawnTick, other, {x: between(40 + 8 * other), y: between(44 + 8 * other)});
    }
  }
}

laglab.run((node) => node.address === laglab.SERVER ? new Server(node) : new Client(node));
