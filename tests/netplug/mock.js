// A netcode whose every call runs the JavaScript in the setting of that name.
const laglab = require('../../examples/js-netcode/laglab.js');

laglab.run((node) => {
  const state = {};
  const isServer = node.address === laglab.SERVER;
  const handler = (name, ...parameters) =>
    new Function('node', 'state', 'isServer', 'require', ...parameters, node.setting(name) ?? '')
      .bind(null, node, state, isServer, require);
  handler('start')();
  return {
    tick: handler('tick', 'tick', 'input'),
    receive: handler('receive', 'from', 'bytes', 'arrival'),
    wake: handler('wake'),
    event: handler('event', 'name', 'client'),
  };
}, process.argv.slice(2));
