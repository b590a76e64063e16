// `node types.cjs OLD.d.ts NEW.d.ts` prints a line for each change that breaks a program.
//
// The compiler's assignability judges each leaf. On whole types it would be wrong both ways: it lets
// an option vanish and a method's parameter narrow, and refuses a new kind of event and any class
// with a private member. So the two sides are walked together, knowing which way each value flows.

const ts = require("typescript");

/** The package hands the value to the program, or takes it. */
const OUT = "out";
const IN = "in";

const OPTIONS = {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ["lib.es2022.d.ts", "lib.esnext.disposable.d.ts", "lib.dom.d.ts"],
  types: [],
};

const has = (symbol, flags) => (symbol.flags & flags) !== 0;
const isOptional = (symbol) => has(symbol, ts.SymbolFlags.Optional);
const isNothing = (type) => has(type, ts.TypeFlags.Null | ts.TypeFlags.Undefined);
const isClass = (type) => type.symbol !== undefined && has(type.symbol, ts.SymbolFlags.Class);
const membersOf = (type) => (type.isUnion() ? type.types : [type]);
const modifiers = (node) => (node ? ts.getCombinedModifierFlags(node) : 0);
const isPrivate = (node) => (modifiers(node) & ts.ModifierFlags.Private) !== 0;
const isReadonly = (symbol) => (modifiers(symbol.valueDeclaration) & ts.ModifierFlags.Readonly) !== 0;

class Comparison {
  breaks = new Set();
  /** For each old type, the directions and new types that it has been compared with. */
  seen = new Map();
  /** The old records that a call leads to. An optional argument hides its type's name in a union. */
  reached = new Set();

  constructor(program) {
    this.program = program;
    this.checker = program.getTypeChecker();
  }

  modules(oldFile, newFile) {
    const { checker } = this;
    const [old, present] = [oldFile, newFile].map((file) => {
      const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(file));
      const resolve = (it) => (has(it, ts.SymbolFlags.Alias) ? checker.getAliasedSymbol(it) : it);
      return new Map(symbols.map((symbol) => [symbol.name, resolve(symbol)]));
    });
    const namedTypes = [];
    for (const [name, was] of old) {
      const is = present.get(name);
      const meanings = [ts.SymbolFlags.Value, ts.SymbolFlags.Type].filter((it) => has(was, it));
      if (!is || !meanings.every((meaning) => has(is, meaning))) {
        this.breaks.add(`${name} is gone`);
        continue;
      }
      if (has(was, ts.SymbolFlags.Value)) {
        this.records(checker.getTypeOfSymbol(was), checker.getTypeOfSymbol(is), OUT, name);
      }
      if (has(was, ts.SymbolFlags.Type)) {
        const pair = [was, is].map((symbol) => checker.getDeclaredTypeOfSymbol(symbol));
        if (has(was, ts.SymbolFlags.Class)) this.records(...pair, OUT, name);
        // A generic type is compared wherever it is given its arguments.
        else if (!was.declarations[0].typeParameters) namedTypes.push([...pair, OUT, name]);
      }
    }
    // No call shows which way these flow.
    const isReached = (type) => this.seen.has(type) || membersOf(type).every((it) => this.reached.has(it));
    for (const named of namedTypes.filter(([type]) => !isReached(type))) this.types(...named);
  }

  /** Whether this is the first time that the two meet in this direction. */
  isFresh(old, present, direction) {
    if (!this.seen.has(old)) this.seen.set(old, { [IN]: new Set(), [OUT]: new Set() });
    const met = this.seen.get(old)[direction];
    return !met.has(present) && Boolean(met.add(present));
  }

  types(old, present, direction, path) {
    const name = old.aliasSymbol ?? (old.isClassOrInterface() ? old.symbol : undefined);
    if (name && !this.isBuiltIn(name) && !isClass(old)) {
      if (!this.isFresh(old, present, direction)) return;
      if (name.name === (present.aliasSymbol ?? present.symbol)?.name) path = name.name;
    }
    const [before, after] = [membersOf(old), membersOf(present)];
    const changed = (how) => this.breaks.add(`${path} ${how}`);
    const unmatched = new Set(after);
    for (const was of before) {
      const is = this.counterpart(was, after, direction, before);
      unmatched.delete(is);
      if (is) this.members(was, is, direction, path);
      else if (direction === IN) changed(`no longer takes ${this.show(was)}`);
      else if (!isNothing(was)) changed(`is no longer ever ${this.show(was)}`);
    }
    if (direction === IN) return;
    // As with a non-exhaustive enum in Rust, programs must pass over kinds that they do not know.
    const isKind = (type) => type.isStringLiteral() || (this.isRecord(type) && !isClass(type));
    const isEnum = before.filter(isKind).length > 1 || before.some((it) => this.tag(it) !== "");
    for (const is of unmatched) {
      if (!(isEnum && isKind(is)) && !this.checker.isTypeAssignableTo(is, old)) {
        changed(`may now be ${this.show(is)}`);
      }
    }
  }

  /** The member of a union that has taken the place of `was`, one of `siblings`. */
  counterpart(was, candidates, direction, siblings) {
    if (isClass(was)) return candidates.find((is) => is.symbol?.name === was.symbol.name);
    if (this.isRecord(was)) {
      const isAlike = (it) => this.isRecord(it) && !isClass(it) && this.tag(it) === this.tag(was);
      const shared = (is) => was.getProperties().filter((it) => is.getProperty(it.name)).length;
      const [best] = candidates.filter(isAlike).sort((one, other) => shared(other) - shared(one));
      return best && (shared(best) > 0 || siblings.filter(isAlike).length === 1) ? best : undefined;
    }
    const widens = (is) => this.checker.isTypeAssignableTo(was, is);
    const narrows = (is) => this.checker.isTypeAssignableTo(is, was);
    const fits = direction === IN ? widens : narrows;
    const tests = [(is) => widens(is) && narrows(is), fits, (is) => was.target && is.target === was.target];
    return tests.map((test) => candidates.find(test)).find(Boolean);
  }

  members(was, is, direction, path) {
    if (isClass(was)) return;
    if (this.isRecord(was)) {
      this.reached.add(was);
      return this.records(was, is, direction, path);
    }
    if (!was.target || was.target !== is.target) return;
    // Arrays, tuples and promises.
    const [before, after] = [was, is].map((type) => this.checker.getTypeArguments(type));
    const count = was.target.typeParameters?.length ?? 0;
    before.slice(0, count).forEach((item, at) => this.types(item, after[at], direction, `${path}[]`));
  }

  records(old, present, direction, path) {
    const { checker } = this;
    const fields = (type) => {
      const visible = type.getProperties().filter((it) => !isPrivate(it.valueDeclaration));
      // The name of a symbol-keyed member ends in a number that means nothing.
      return new Map(visible.map((it) => [it.name.replace(/@\d+$/, ""), it]));
    };
    const [before, after] = [fields(old), fields(present)];
    for (const [name, was] of before) {
      const [is, place] = [after.get(name), `${path}.${name}`];
      if (!is) this.breaks.add(`${place} is gone`);
      else if (direction === IN && isOptional(was) && !isOptional(is)) {
        this.breaks.add(`${place} is now required`);
      } else if (direction === OUT && isReadonly(is) && !isReadonly(was)) {
        this.breaks.add(`${place} is now read-only`);
      } else this.types(checker.getTypeOfSymbol(was), checker.getTypeOfSymbol(is), direction, place);
    }
    for (const [name, is] of after) {
      if (direction === IN && !before.has(name) && !isOptional(is)) {
        this.breaks.add(`${path}.${name} is new and required`);
      }
    }
    const [wasItem, isItem] = [old, present].map((type) => type.getStringIndexType());
    if (wasItem && isItem) this.types(wasItem, isItem, direction, `${path}[]`);
    else if (wasItem) this.breaks.add(`${path} is no longer a map`);

    for (const kind of [ts.SignatureKind.Call, ts.SignatureKind.Construct]) {
      const [was, is] = [old, present].map((type) =>
        checker.getSignaturesOfType(type, kind).filter((it) => !isPrivate(it.declaration)),
      );
      was.forEach((signature, at) => {
        if (is[at]) this.signatures(signature, is[at], direction, path);
        else this.breaks.add(`${path} can no longer be called`);
      });
    }
  }

  signatures(old, present, direction, path) {
    const { checker } = this;
    const isRequired = (it) => !checker.isOptionalParameter(it.valueDeclaration);
    old.parameters.forEach((was, at) => {
      const [is, place] = [present.parameters[at], `${path}(${was.name})`];
      if (!is) this.breaks.add(`${place} is gone`);
      else if (direction === OUT && isRequired(is) && !isRequired(was)) {
        this.breaks.add(`${place} is now required`);
      } else {
        const pair = [was, is].map((parameter) => checker.getTypeOfSymbol(parameter));
        this.types(...pair, direction === OUT ? IN : OUT, place);
      }
    });
    for (const added of present.parameters.slice(old.parameters.length).filter(isRequired)) {
      if (direction === OUT) this.breaks.add(`${path}(${added.name}) is new and required`);
    }
    const result = old.getReturnType();
    if (direction === IN || !has(result, ts.TypeFlags.Void)) {
      this.types(result, present.getReturnType(), direction, `${path}()`);
    }
  }

  isBuiltIn(symbol) {
    const isInLibrary = (node) => this.program.isSourceFileDefaultLibrary(node.getSourceFile());
    return symbol.declarations?.some(isInLibrary) ?? false;
  }

  /** Whether it is an object or a function that the package declares, or a map. */
  isRecord(type) {
    if (type.isIntersection()) return type.types.every((part) => this.isRecord(part));
    if (!has(type, ts.TypeFlags.Object) || this.checker.isTupleType(type)) return false;
    return (type.objectFlags & ts.ObjectFlags.Mapped) !== 0 || !type.symbol || !this.isBuiltIn(type.symbol);
  }

  /** What tells a member of a union from the others, such as `type: "slept"`. */
  tag(type) {
    if (type.isStringLiteral()) return type.value;
    if (!this.isRecord(type)) return "";
    const fields = type.getProperties().map((it) => [it.name, this.checker.getTypeOfSymbol(it)]);
    const fixed = fields.filter(([, value]) => value.isStringLiteral());
    return fixed.map(([name, value]) => `${name}: "${value.value}"`).sort().join(", ");
  }

  show(type) {
    return `\`${this.checker.typeToString(type)}\``;
  }
}

/** The breaks between two declaration files. Throws if either does not compile. */
function compare(oldPath, newPath, host = ts.createCompilerHost(OPTIONS)) {
  const program = ts.createProgram([oldPath, newPath], OPTIONS, host);
  const own = program.getSourceFiles().filter((file) => !program.isSourceFileDefaultLibrary(file));
  const errors = own.flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  if (errors.length > 0) throw new Error(ts.formatDiagnostics(errors, host));
  const comparison = new Comparison(program);
  comparison.modules(program.getSourceFile(oldPath), program.getSourceFile(newPath));
  return [...comparison.breaks];
}

module.exports = { OPTIONS, compare };

if (require.main === module) {
  for (const line of compare(process.argv[2], process.argv[3])) console.log(line);
}
