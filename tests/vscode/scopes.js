// Reads a JSON list of lines, and prints each one's [text, innermost scope] pairs as VS Code's own engine finds them.
// Its argument is the extension's folder.

const fs = require("node:fs");
const path = require("node:path");
const fromExtension = require("node:module").createRequire(path.resolve(process.argv[2], "package.json"));
const oniguruma = fromExtension("vscode-oniguruma");
const textmate = fromExtension("vscode-textmate");

async function main() {
  await oniguruma.loadWASM(fs.readFileSync(fromExtension.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => fromExtension("./cues.tmLanguage.json"),
  });
  const grammar = await registry.loadGrammar("source.cues");
  let state = textmate.INITIAL;
  const scoped = JSON.parse(fs.readFileSync(0, "utf8")).map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map((token) => [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1)]);
  });
  console.log(JSON.stringify(scoped));
}

main();
