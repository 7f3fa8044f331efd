// So that old stacks are not redeployed, SAM walks the maps of a template with an API in the order of Python 2.7's
// hash tables. That order shows wherever a map becomes a list: tags, policy statements, a usage plan's stages.

function hashOf(key: string): bigint {
  let hash = BigInt(key.codePointAt(0) ?? 0) << 7n;
  for (let at = 0; at < key.length; at++) hash = BigInt.asUintN(64, (hash * 1000003n) ^ BigInt(key.charCodeAt(at)));
  return hash ^ BigInt(key.length);
}

type Entry = readonly [key: string, hash: bigint];

function place(slots: (Entry | undefined)[], entry: Entry): void {
  const size = BigInt(slots.length);
  let slot = entry[1] % size;
  for (let rest = entry[1]; slots[Number(slot)]; rest >>= 5n) slot = (slot * 5n + rest + 1n) % size;
  slots[Number(slot)] = entry;
}

function tableOf(entries: readonly Entry[]): Entry[] {
  let slots = Array.from<Entry | undefined>({ length: 8 });
  for (const [index, entry] of entries.entries()) {
    place(slots, entry);
    const count = index + 1;
    if (count * 3 < slots.length * 2) continue;
    const crowded = slots;
    slots = Array.from({ length: 2 ** (Math.floor(Math.log2(count * 4)) + 1) });
    for (const moved of crowded) if (moved) place(slots, moved);
  }
  return slots.filter((entry) => entry !== undefined);
}

/** Keys that collide can change places each time that the table is copied. */
export function legacyOrder(keys: Iterable<string>, copies = 0): string[] {
  let entries = Array.from(new Set(keys), (key): Entry => [key, hashOf(key)]);
  for (let round = 0; round <= copies; round++) entries = tableOf(entries);
  return entries.map(([key]) => key);
}
