// Lists what a minified script may rename: where each name stands, and which names must differ.
import { parse } from 'acorn';
import { analyze } from 'eslint-scope';

/**
 * Returns the script's renamable names in order, each as `{ start, end, symbol }`. A symbol is `{ kind, name, rivals }`:
 *
 * - `local`: a variable inside a function or block, or a class's #private member. It must differ from its rivals.
 * - `top`: a variable of the function that wraps the script.
 * - `property`: the name of a property, wherever it stands.
 *
 * A variable that is the value in `{ key: variable }` or `{ key }` also has `key`, the property's symbol, and its range
 * covers both.
 */
export function findNames(code) {
  const program = parse(code, { ecmaVersion: 2022, ranges: true });
  const variables = findVariables(program);
  const properties = new Map();
  const propertyNamed = (name) => properties.get(name) ?? properties.set(name, { kind: 'property', name }).get(name);
  const uses = [];

  const visit = (node, privates) => {
    const { type, start, end } = node;
    if (variables.has(node)) return uses.push({ start, end, symbol: variables.get(node) });
    if (type === 'PrivateIdentifier')
      return uses.push({ start: start + 1, end, symbol: privateNamed(node.name, privates) });
    const key = node.computed ? undefined : (node.key ?? node.property);
    if (key?.type === 'Identifier' && type !== 'MetaProperty') {
      const symbol = propertyNamed(key.name);
      const value = node.value?.type === 'AssignmentPattern' ? node.value.left : node.value;
      if (type === 'Property' && variables.has(value)) {
        uses.push({ start, end: value.end, symbol: variables.get(value), key: symbol });
        return value !== node.value && visit(node.value.right, privates);
      }
      if (node.shorthand) return;
      uses.push({ start: key.start, end: key.end, symbol });
    }
    // A class within a class shares the outer one's list, as it may use those members too.
    const inner = privates ?? (type === 'ClassBody' ? new Map() : undefined);
    for (const child of Object.values(node).flat()) if (child?.type) visit(child, inner);
  };
  visit(program);
  return uses.sort((a, b) => a.start - b.start);
}

function privateNamed(name, privates) {
  if (!privates.has(name)) {
    const symbol = { kind: 'local', name, rivals: new Set() };
    for (const other of privates.values()) makeRivals(symbol, other);
    privates.set(name, symbol);
  }
  return privates.get(name);
}

/** The symbol of each identifier that names a variable, globals apart. */
function findVariables(program) {
  const { globalScope, scopes } = analyze(program, { ecmaVersion: 2022 });
  const symbols = new Map();
  for (const scope of scopes.filter((one) => one !== globalScope)) {
    const kind = scope.upper === globalScope ? 'top' : 'local';
    for (const { name, identifiers, references } of scope.variables.filter(({ defs }) => defs.length)) {
      // A class's name is a variable both outside and inside it.
      const symbol = symbols.get(identifiers[0]) ?? { kind, name, rivals: new Set() };
      for (const node of [...identifiers, ...references.map(({ identifier }) => identifier)]) symbols.set(node, symbol);
    }
  }
  const locals = (variables) =>
    variables.map((variable) => symbols.get(variable?.identifiers[0])).filter((symbol) => symbol?.kind === 'local');
  for (const { variables, through, upper, variableScope } of scopes) {
    // A block may not declare the name of its catch parameter, nor of a `var` that is hoisted out of it.
    const hoisted = variableScope.variables.filter(({ defs }) => defs.some(({ parent }) => parent?.kind === 'var'));
    const caught = upper?.type === 'catch' ? upper.variables : [];
    const visible = locals([...variables, ...through.map(({ resolved }) => resolved), ...hoisted, ...caught]);
    for (const symbol of locals(variables)) for (const other of visible) makeRivals(symbol, other);
  }
  return symbols;
}

function makeRivals(a, b) {
  if (a === b) return;
  a.rivals.add(b);
  b.rivals.add(a);
}
