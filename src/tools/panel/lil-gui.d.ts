declare module 'lil-gui/dist/lil-gui.css' {
  const rules: string;
  export default rules;
}
