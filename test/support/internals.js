// The parts of src/ and assembly/ that tests in Node need. The build bundles this file as .cache/internals.js.
export {};
