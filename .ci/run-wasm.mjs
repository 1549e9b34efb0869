// Cargo's runner for wasm32-unknown-unknown tests. That target cannot print, and a panic is a trap.
import { readFileSync } from "node:fs";

const path = process.argv[2];
const { instance } = await WebAssembly.instantiate(readFileSync(path));
try {
  process.exitCode = instance.exports.main(0, 0);
} catch (trap) {
  console.error("a test failed:", trap);
  process.exitCode = 1;
}
console.log(`${path}: exit status ${process.exitCode}`);
