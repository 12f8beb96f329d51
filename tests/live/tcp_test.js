// `laglab proxy --tcp` between Node's sockets and node-ws, on loopback. Usage: tcp_test.js LAGLAB
'use strict';
const assert = require('node:assert/strict');
const {spawn} = require('node:child_process');
const {randomBytes} = require('node:crypto');
const {once} = require('node:events');
const net = require('node:net');
const {buffer, text} = require('node:stream/consumers');
const test = require('node:test');
const {setTimeout: sleep} = require('node:timers/promises');
const WebSocket = require('ws');

const host = '127.0.0.1';
const limit = {timeout: 100_000};

// `stop` presses Ctrl-C and gives the run's result.
async function startProxy(t, to, ...options) {
  const child = spawn(process.argv[2],
      ['proxy', '--tcp', '--quiet', '--listen', '0', '--to', `${to}`, '--json', '-', ...options]);
  t.after(() => child.kill('SIGKILL'));
  const output = text(child.stdout);
  const [greeting] = await once(child.stderr, 'data');
  const stop = async () => {
    child.kill('SIGINT');
    assert.deepEqual(await once(child, 'exit'), [0, null]);
    return JSON.parse(await output).runs[0];
  };
  return {port: Number(/listening on 127\.0\.0\.1:(\d+)/.exec(greeting)[1]), stop};
}

async function startServer(t, onConnection) {
  const server = net.createServer({allowHalfOpen: true}, onConnection).listen(0, host);
  t.after(() => server.close());
  await once(server, 'listening');
  return server.address().port;
}

// Unlike a stream's consumers, this leaves the socket open for writing.
async function readToEnd(socket) {
  const chunks = [];
  await once(socket.on('data', (chunk) => chunks.push(chunk)), 'end');
  return Buffer.concat(chunks);
}

test('a WebSocket echo keeps every byte under loss and back-pressure', limit, async (t) => {
  const server = new WebSocket.Server({host, port: 0});
  t.after(() => server.close());
  await once(server, 'listening');
  const proxy = await startProxy(t, server.address().port,
      '--set', 'network={latency: 2ms, jitter: 1ms, loss: 2%}');
  const client = new WebSocket(`ws://${host}:${proxy.port}`);
  const [[peer]] = await Promise.all([once(server, 'connection'), once(client, 'open')]);
  peer.on('message', (message) => peer.send(message)).pause();

  // 40 MB is more than the link and four sockets' buffers can hold.
  const sent = Array.from({length: 400}, (_, index) => randomBytes(1 + index * 500));
  for (const message of sent) client.send(message);
  await sleep(1000);
  assert.ok(client.bufferedAmount > 0, 'the proxy took everything, though the server read nothing');

  const echoed = [];
  client.on('message', (message) => echoed.push(message) === sent.length && client.close());
  peer.resume();
  await once(client, 'close');
  assert.equal(echoed.length, sent.length);
  assert.ok(sent.every((message, index) => message.equals(echoed[index])));
  const {metrics, divergences} = await proxy.stop();
  assert.deepEqual(divergences, []);
  for (const direction of ['up', 'down']) {
    assert.ok(metrics[`link.${direction}.resent`] > 100);
    assert.equal(metrics[`link.${direction}.dropped`], 0);
  }
});

test('a reply still comes after the client has closed its half', limit, async (t) => {
  const port = await startServer(t, async (socket) => socket.end(await readToEnd(socket)));
  const proxy = await startProxy(t, port, '--netem', 'delay 5ms loss 5%', '--max-queued', '200kB');
  const request = randomBytes(300_000);
  const client = net.connect({host, port: proxy.port, allowHalfOpen: true}).end(request);
  assert.ok(request.equals(await readToEnd(client)));
  await proxy.stop();
});

test('a reset arrives as a reset', limit, async (t) => {
  const port = await startServer(t, (socket) => socket.once('data', () => socket.resetAndDestroy()));
  const proxy = await startProxy(t, port, '--netem', 'delay 5ms');
  const client = net.connect({host, port: proxy.port});
  client.write('hello');
  await assert.rejects(buffer(client), {code: 'ECONNRESET'});
  await proxy.stop();
});

test('an absent server resets the client and is counted', limit, async (t) => {
  // Nothing listens on the port of an outgoing connection, and nothing else can take it.
  const holder = net.connect({host, port: await startServer(t, (socket) => socket.unref())}).unref();
  await once(holder, 'connect');
  const proxy = await startProxy(t, holder.localPort);
  await assert.rejects(buffer(net.connect({host, port: proxy.port})), {code: 'ECONNRESET'});
  const {metrics, notes} = await proxy.stop();
  assert.equal(metrics['proxy.server_refusals'], 1);
  assert.match(notes.join(), /No TCP server answers/);
});

test('a port in use is named', limit, async (t) => {
  const port = await startServer(t, () => {});
  const child = spawn(process.argv[2],
      ['proxy', '--tcp', '--duration', '1ms', '--listen', `${port}`, '--to', `127.0.0.2:${port}`]);
  const [message, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  assert.match(message, /the port is in use/);
  assert.equal(status, 3);
});
