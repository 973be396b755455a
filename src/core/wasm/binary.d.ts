declare module '*.wasm' {
  const binary: import('./unpack').Binary;
  export default binary;
}
