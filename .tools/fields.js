import { parse } from 'acorn';

/**
 * The edits that drop a class's bare `field;` where its constructor assigns that field anyway. Any other stays: a field
 * that appears late gives its objects several shapes, which made crowds 70% slower.
 */
export function dropAssignedFields(code) {
  const edits = [];
  const visit = (node) => {
    if (node.type === 'ClassBody') {
      const statements = node.body.find(({ kind }) => kind === 'constructor')?.value.body.body ?? [];
      const assigned = statements
        .flatMap(({ expression }) => expression?.expressions ?? expression ?? [])
        .filter(({ operator, left }) => operator === '=' && left.object?.type === 'ThisExpression' && !left.computed)
        .map(({ left }) => code.slice(left.property.start, left.property.end));
      for (const { type, key, value, start, end } of node.body) {
        const isBare = type === 'PropertyDefinition' && !value && key.start === start && key.type === 'Identifier';
        if (isBare && assigned.includes(key.name)) edits.push({ start, end, text: '' });
      }
    }
    for (const child of Object.values(node).flat()) if (child?.type) visit(child);
  };
  visit(parse(code, { ecmaVersion: 2022 }));
  return edits.sort((a, b) => a.start - b.start);
}
