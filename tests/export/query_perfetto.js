// node query_perfetto.js UI_FOLDER TRACE SQL...
//
// Loads a trace into Perfetto's own trace processor, as the WebAssembly in a build of its UI, and
// prints the first cell of each query's result on a line.
'use strict';
const fs = require('fs');
const path = require('path');
const vm = require('vm');

const [folder, trace, ...queries] = process.argv.slice(2);

const varint = (value) => (value < 128 ? [value] : [value % 128 + 128, ...varint(Math.floor(value / 128))]);
const numberField = (number, value) => Buffer.from([...varint(number * 8), ...varint(value)]);
const bytesField = (number, bytes) =>
  Buffer.concat([Buffer.from([...varint(number * 8 + 2), ...varint(bytes.length)]), bytes]);

// The values of a protobuf message's fields with this number.
function fields(bytes, wanted) {
  const values = [];
  let at = 0;
  const takeVarint = () => (bytes[at] < 128 ? bytes[at++] : bytes[at++] - 128 + 128 * takeVarint());
  while (at < bytes.length) {
    const key = takeVarint();
    const number = takeVarint();
    const value = key % 8 === 2 ? bytes.subarray(at, at += number) : number;
    if (key >> 3 === wanted) values.push(value);
  }
  return values;
}

// The engine is written as a browser's worker.
async function startEngine() {
  Object.assign(globalThis, {
    self: globalThis,
    importScripts() {},
    location: {href: ''},
    XMLHttpRequest: class {
      open(_, file) { this.response = fs.readFileSync(path.join(folder, file)); }
      send() {}
    },
  });
  vm.runInThisContext(fs.readFileSync(path.join(folder, 'engine_bundle.js'), 'utf8'));
  await new Promise(setImmediate);
  const replies = [];
  const port = {postMessage: (reply) => replies.push(reply)};
  globalThis.onmessage({data: port});
  let sequence = 0;
  return (method, argument = Buffer.alloc(0)) => {
    const request = Buffer.concat([numberField(1, sequence++), numberField(2, method), argument]);
    port.onmessage({data: bytesField(1, request)});
    return fields(Buffer.concat(replies.splice(0)), 1)[0];
  };
}

function failOn(errors) {
  if (errors.length && errors[0].length) throw new Error(String(errors[0]));
}

startEngine().then((call) => {
  const [append, finalize, query] = [1, 2, 3];
  failOn(fields(fields(call(append, bytesField(101, fs.readFileSync(trace))), 201)[0], 2));
  call(finalize);
  for (const sql of queries) {
    const asText = Buffer.from(`select ifnull(cast((${sql}) as text), 'null')`);
    const [result] = fields(call(query, bytesField(103, bytesField(1, asText))), 203);
    failOn(fields(result, 2));
    console.log(String(fields(fields(result, 3)[0], 5)[0]).replace(/\0$/, ''));
  }
});
