// The compiled kernel and its memory: one state, the network's weights, then a search's table.

import { Codes } from "./codes.js";

const PAGE_BYTES = 1 << 16;
const WORD_BYTES = 8;
const BOARD_WORDS = 8;
const aligned = (address) => Math.ceil(address / 64) * 64;

export class Kernel {
  #exports;
  #state;
  #weights;
  #table;
  #turn;

  /** `facts` is wasm/kernel.json. */
  static async load(bytes, facts) {
    return new Kernel((await WebAssembly.instantiate(bytes)).instance.exports, facts);
  }

  constructor(exports, facts) {
    this.#exports = exports;
    this.facts = facts;
    this.codes = new Codes(facts);
    this.#state = exports.memory.buffer.byteLength;
    this.#weights = aligned(this.#state + facts.stateBytes);
    this.#table = aligned(this.#weights + facts.weightsBytes);
    this.#clear(this.#state, facts.stateBytes);
  }

  /** Loads the network's weights, which follow the file's header. */
  learn(file) {
    this.#clear(this.#weights, this.facts.weightsBytes).set(new Uint8Array(file).subarray(-this.facts.weightsBytes));
  }

  call(name, ...numbers) {
    return this.#exports[`dara_${name}`](this.#state, ...numbers.map(BigInt));
  }

  words(field, count = 1) {
    return new BigInt64Array(this.#exports.memory.buffer, this.#state + this.facts.offsets[field], count);
  }

  set(fields) {
    for (const [field, value] of Object.entries(fields)) {
      const values = [value].flat().map(BigInt);
      this.words(field, values.length).set(values);
    }
  }

  /** `switches` are such as "no-return=on". */
  setUp(switches, start) {
    const flags = switches.reduce((sum, each) => sum + (this.facts.flags[each] ?? 0), 0);
    this.#clear(this.#state, this.facts.stateBytes);
    this.set({ boards: [...this.codes.ofPosition(start), flags] });
    this.#turn = start.split(" ")[1];
  }

  play(move) {
    this.call("advance", this.codes.ofMove(move));
    this.#turn = this.#turn === "b" ? "w" : "b";
  }

  get position() {
    return this.codes.positionOf(this.words("boards", BOARD_WORDS), this.#turn);
  }

  /** Returns the codes that one of the kernel's `list_` functions gives. */
  list(what) {
    return Array.from(this.words("moves", Number(this.call(`list_${what}`))), Number);
  }

  get legalMoves() {
    return this.list("moves").map((code) => this.codes.moveOf(code));
  }

  prepareSearch({ tableBits, isLearned }) {
    this.#clear(this.#table, (2 * WORD_BYTES) << tableBits);
    this.set({ table: this.#table, table_mask: 2 ** tableBits - 1, network: isLearned ? this.#weights : 0 });
  }

  get bestMove() {
    return this.codes.moveOf(new Int32Array(this.#exports.memory.buffer, this.#state + this.facts.offsets.pv, 1)[0]);
  }

  #clear(address, bytes) {
    const { memory } = this.#exports;
    const lacking = address + bytes - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    return new Uint8Array(memory.buffer, address, bytes).fill(0);
  }
}
