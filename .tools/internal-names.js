// Finds the property names that the script may shorten: those of members that only the engine's own typed code sees.
// A name is shortened everywhere or nowhere, so one use that needs it keeps it.
import { SyntaxKind } from 'typescript/ast';
import * as is from 'typescript/ast/is';
import { API, CheckFlags, ObjectFlags, SymbolFlags, TypeFlags } from 'typescript/sync';
import { root } from './files.js';
import { MODULES } from './modules.js';

const UNTYPED = TypeFlags.Any | TypeFlags.Unknown | TypeFlags.NonPrimitive;

/** The platform calls these on our objects, with no use for the checker to see. */
const PROTOCOLS = ['constructor', 'toString', 'valueOf', 'toJSON', 'then', 'next', 'done', 'value', 'handleEvent'];

const isOwnPath = (path) => /\/(src|assembly)\//.test(path) && !path.includes('/node_modules/');
const isOwn = (symbol) => symbol.declarations.every(({ path }) => isOwnPath(path));

/**
 * Returns lists of names: all that `src/` has `declared`; the `internal` ones, which only it needs; and of those, the ones
 * `onPublicObjects`, and for each of the `classes` the ones that only instances of classes have. `inModules` are public
 * in some module of the package.
 */
export function findInternalNames(entry) {
  const api = new API({ cwd: root });
  try {
    const [project] = api.createSnapshot({ openProjects: [`${root}/tsconfig.json`] }).getProjects();
    const { program, checker } = project;
    const nodes = [];
    const visit = (node) => {
      nodes.push(node);
      node.forEachChild(visit);
    };
    for (const file of program.getSourceFileNames().filter(isOwnPath)) visit(program.getSourceFile(file));

    const membersOf = (module) => publicMembers(checker, program.getSourceFile(`${root}/${module}`));
    const { shown, hidden } = membersOf(entry);
    const kept = new Set([
      ...PROTOCOLS,
      ...shown,
      ...nodes.filter(is.isStringLiteralLikeNode).map(({ text }) => text),
      ...foreignMembers(checker, nodes),
      ...dataKeys(api, checker, nodes),
    ]);
    const members = nodes.filter(declaresMember);
    const declared = [...new Set(members.map(({ name }) => name.text))];
    const internal = declared.filter((name) => !kept.has(name));
    const unshared = new Set(internal.filter((name) => !hidden.has(name)));
    return {
      declared,
      internal,
      inModules: Object.values(MODULES).flatMap((module) => [...membersOf(module).shown]),
      onPublicObjects: internal.filter((name) => hidden.has(name)),
      classes: membersByClass(checker, nodes, members).map((names) => names.filter((name) => unshared.has(name))),
    };
  } finally {
    api.close();
  }
}

function declaresMember(node) {
  if (!node.name || !is.isIdentifier(node.name)) return false;
  if (is.isParameterDeclaration(node)) return Boolean(node.modifiers?.length);
  return is.isClassElement(node) || is.isTypeElement(node) || is.isObjectLiteralExpression(node.parent);
}

/** A class counts as one with all that it extends. Members that are copied or read through a cast are left out. */
function membersByClass(checker, nodes, members) {
  const classOf = ({ parent }) => (is.isConstructorDeclaration(parent) ? parent.parent : parent);
  const isClassMember = (member) => is.isClassDeclaration(classOf(member));
  const copied = nodes.flatMap((node) => {
    if (is.isSpreadAssignment(node)) return node.expression;
    if (is.isAsExpression(node)) return node;
    if (is.isBindingElement(node) && node.dotDotDotToken) return node.parent;
    return is.isCallExpression(node) && node.expression.name?.text === 'assign' ? node.arguments.slice(1) : [];
  });
  const loose = new Set([
    ...members.filter((member) => !isClassMember(member)).map(({ name }) => name.text),
    ...checker
      .getTypeAtLocation(copied)
      .flatMap(alternatives)
      .filter(isInstance)
      .flatMap((type) => type.getProperties().map(({ name }) => name)),
  ]);
  const rootOf = (type) => {
    const [base] = (type.isTypeReference() ? type.getTarget() : type).getBaseTypes() ?? [];
    return base ? rootOf(base) : type.getSymbol();
  };
  const classes = new Map();
  for (const member of members.filter(({ name }) => !loose.has(name.text))) {
    const key = rootOf(checker.getTypeAtLocation(classOf(member)));
    classes.set(key, [...(classes.get(key) ?? []), member.name.text]);
  }
  return [...classes.values()];
}

/** Returns a function that visits a type and those that it is made of. `inside` gives the types that an object leads to. */
function typeWalker(checker, inside) {
  const seen = new Set();
  return function walk(type) {
    if (!type || seen.has(type.id)) return;
    seen.add(type.id);
    if (type.isUnionType() || type.isIntersectionType()) type.getTypes().forEach(walk);
    else if (type.flags & TypeFlags.Instantiable) walk(checker.getBaseConstraintOfType(type));
    else if (type.isObjectType()) {
      if (type.isTypeReference()) checker.getTypeArguments(type).forEach(walk);
      // The platform's classes and interfaces hold our types only as their arguments.
      const symbol = type.getSymbol();
      const isForeign = symbol && symbol.flags & (SymbolFlags.Class | SymbolFlags.Interface) && !isOwn(symbol);
      if (isForeign || checker.isTupleType(type)) return;
      for (const { valueType } of type.getIndexInfos()) walk(valueType);
      inside(type).forEach(walk);
    }
  };
}

/** The members that the entry's exports lead to: `shown` in the package's types, or `hidden` from them. */
function publicMembers(checker, entry) {
  const [shown, hidden] = [new Set(), new Set()];
  const isTagged = (declaration) => declaration?.resolve().jsDoc?.some((doc) => doc.getText().includes('@internal'));
  const isHidden = ({ declarations }) => declarations.length && declarations.every(isTagged);
  const walk = typeWalker(checker, (type) => {
    const members = type.getProperties().filter((member) => {
      const names = member.name.includes('#') || isHidden(member) ? hidden : shown;
      names.add(member.name);
      return names === shown;
    });
    const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()].filter(
      ({ declaration }) => !isTagged(declaration),
    );
    const parameters = signatures.flatMap((signature) => signature.getParameters());
    return [...checker.getTypeOfSymbol([...members, ...parameters]), ...signatures.map((one) => one.getReturnType())];
  });
  const walkExports = (module) => {
    for (const exported of checker.getExportsOfModule(module)) {
      shown.add(exported.name);
      const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      if (symbol.flags & SymbolFlags.ValueModule) walkExports(symbol);
      else if (symbol.flags & SymbolFlags.Value) walk(checker.getTypeOfSymbol(symbol));
      if (symbol.flags & SymbolFlags.Type) walk(checker.getDeclaredTypeOfSymbol(symbol));
    }
  };
  walkExports(checker.getSymbolAtLocation(entry));
  return { shown, hidden };
}

/** The names that are read from or written to anything but a member that `src/` declares. */
function foreignMembers(checker, nodes) {
  const accessed = nodes.filter(is.isPropertyAccessExpression).map(({ name }) => name);
  const symbols = checker.getSymbolAtLocation(accessed);
  const isMember = (symbol, name) => symbol?.name === name && isOwn(symbol);
  const names = accessed.filter(({ text }, i) => !isMember(symbols[i], text)).map(({ text }) => text);

  const patterns = nodes.filter(is.isObjectBindingPattern);
  checker.getTypeAtLocation(patterns).forEach((type, i) => {
    for (const element of patterns[i].elements) {
      const { text } = element.propertyName ?? element.name;
      if (!element.dotDotDotToken && text && !isMember(type.getNonNullableType().getProperty(text), text))
        names.push(text);
    }
  });

  for (const type of checker.getTypeAtLocation(nodes.filter(is.isClassDeclaration))) {
    for (const base of type.getBaseTypes() ?? []) names.push(...foreignNamesOf(base));
  }
  return names;
}

function foreignNamesOf(type) {
  return alternatives(type).flatMap((one) =>
    one
      .getProperties()
      .filter((member) => !isOwn(member))
      .map(({ name }) => name),
  );
}

/** `any`, `unknown`, `object` or `{}`. */
function isUntyped(type) {
  if (!type.isObjectType()) return type.flags & UNTYPED;
  return !(type.getProperties().length || type.getIndexInfos().length || type.getCallSignatures().length);
}

function alternatives(type) {
  return type.isUnionType() ? type.getTypes() : [type];
}

/**
 * The keys of objects that are handled as data: enumerated, indexed by a string, given to the platform or to code that
 * takes any object, or cast from an untyped value. That covers saves, files, option checks and the kernels' exports.
 */
function dataKeys(api, checker, nodes) {
  const keys = new Set();
  const keepOwn = (type) => {
    for (const { name } of alternatives(type).flatMap((one) => one.getProperties())) keys.add(name);
  };
  const keepAll = typeWalker(checker, (type) => {
    if (isInstance(type)) return [];
    keepOwn(type);
    return checker.getTypeOfSymbol(type.getProperties());
  });
  const flow = flowFollower(checker, keys, keepAll);

  const values = nodes.flatMap(valuesHandedOn);
  const types = checker.getTypeAtLocation(values);
  const objects = [...values.keys()].filter((i) => !(types[i].flags & TypeFlags.Primitive));
  const places = api.batch(...objects.map((i) => checker.getContextualType.gen(values[i])));
  for (const [place, i] of objects.entries()) flow(types[i], places[place]);

  // A generic function of ours may do anything with values of its type arguments.
  const calls = nodes.filter(is.isCallExpression);
  for (const signature of api.batch(...calls.map((call) => checker.getResolvedSignature.gen(call)))) {
    if (isOwnPath(signature.declaration?.path ?? ''))
      checker.getTypeArgumentsForResolvedSignature(signature).forEach(keepAll);
  }

  const typeOf = (expression) => checker.getTypeAtLocation(expression);
  for (const call of calls.filter(({ expression }) => /^(Object|Reflect)$/.test(expression.expression?.text))) {
    const [first, ...others] = call.arguments.map(typeOf);
    if (call.expression.name.text !== 'assign') keepOwn(first);
    else for (const other of others) flow(other, first);
  }
  for (const node of nodes) {
    if (is.isForInStatement(node)) keepOwn(typeOf(node.expression));
    else if (node.operator === SyntaxKind.KeyOfKeyword) keepOwn(checker.getTypeFromTypeNode(node.type));
    else if (is.isTypePredicateNode(node) && node.type) keepAll(checker.getTypeFromTypeNode(node.type));
    else if (is.isSpreadAssignment(node) && alternatives(typeOf(node.expression)).some(hasUnknownKeys)) {
      keepOwn(typeOf(node.parent));
      keepAll(checker.getContextualType(node.parent));
    }
  }
  return keys;
}

/** Returns a function that follows a value of one type into a place of another, and keeps the keys that lose their types. */
function flowFollower(checker, keys, keepAll) {
  const seen = new Set();
  const parametersOf = (signature) => checker.getTypeOfSymbol(signature.getParameters());
  return function flow(from, to) {
    if (!from || !to || from === to || seen.has(`${from.id} ${to.id}`)) return;
    seen.add(`${from.id} ${to.id}`);
    if ((from.flags | to.flags) & TypeFlags.Primitive) return;
    if (isUntyped(to) || to.flags & TypeFlags.Never) return keepAll(from);
    if (from.isUnionType() || to.isUnionType()) {
      for (const one of alternatives(from)) for (const other of alternatives(to)) flow(one, other);
      return;
    }
    if (from.isTypeReference() && to.isTypeReference() && !isInstance(from)) {
      const [given, taken] = [from, to].map((type) => checker.getTypeArguments(type));
      for (const [i, one] of given.entries()) flow(one, taken[i] ?? taken.at(-1));
      if (taken.length) return;
    }
    if (hasUnknownKeys(from)) keepAll(to);
    const [[given], [wanted]] = [from, to].map((type) => type.getCallSignatures());
    if (given && wanted) {
      flow(given.getReturnType(), wanted.getReturnType());
      for (const [i, parameter] of parametersOf(wanted).entries()) flow(parameter, parametersOf(given)[i]);
    }
    const indexed = to.getStringIndexType();
    const targets = new Map(to.getProperties().map((member) => [member.name, member]));
    for (const member of from.getProperties()) {
      const target = targets.get(member.name);
      if (!target && !indexed) continue;
      // A mapped type, such as a table of checks or of controls, has its keys for data.
      if (!target || !isOwn(target) || target.checkFlags & CheckFlags.Mapped) keys.add(member.name);
      flow(checker.getTypeOfSymbol(member), target ? checker.getTypeOfSymbol(target) : indexed);
    }
  };
}

function isInstance(type) {
  return type.getSymbol()?.flags & SymbolFlags.Class;
}

function hasUnknownKeys(type) {
  return (isUntyped(type) && !(type.objectFlags & ObjectFlags.ObjectLiteral)) || type.getStringIndexType();
}

/** The expressions whose values this node puts in a place that has a type of its own. */
function valuesHandedOn(node) {
  if (is.isCallExpression(node) || is.isNewExpression(node)) return [...(node.arguments ?? [])];
  if (
    is.isReturnStatement(node) ||
    is.isAsExpression(node) ||
    is.isSatisfiesExpression(node) ||
    is.isYieldExpression(node)
  )
    return node.expression ?? [];
  if (is.isArrowFunction(node)) return is.isBlock(node.body) ? [] : node.body;
  if (is.isBinaryExpression(node)) return is.isAssignmentOperator(node.operatorToken.kind) ? node.right : [];
  return (node.type && node.initializer) || [];
}
