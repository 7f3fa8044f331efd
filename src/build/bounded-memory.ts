const MEMORY_SECTION = 5;
const PAGES_PER_MEGABYTE = 16;

/** A number as WebAssembly writes it: seven bits to a byte, the lowest first. */
const encoded = (value: number): number[] => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...encoded(value >> 7)]);

/** Gives a maximum to a WebAssembly module that declares its memory without one, so that runaway work traps early. */
export function withBoundedMemory(module: Buffer, megabytes: number): Buffer {
  let at = 8;
  function readNumber(): number {
    let [value, shift, byte] = [0, 0, 0x80];
    for (; byte & 0x80; shift += 7) value |= ((byte = module.readUInt8(at++)) & 0x7f) << shift;
    return value;
  }
  while (module[at++] !== MEMORY_SECTION) {
    const size = readNumber();
    at += size;
  }
  const start = at;
  const [, count, hasMaximum, initial] = [readNumber(), readNumber(), readNumber(), readNumber()];
  if (count !== 1 || hasMaximum !== 0) throw new Error('A WebAssembly module declares its memory in a new way.');
  const section = [1, 1, ...encoded(initial), ...encoded(megabytes * PAGES_PER_MEGABYTE)];
  return Buffer.concat([module.subarray(0, start), Buffer.from([section.length, ...section]), module.subarray(at)]);
}
