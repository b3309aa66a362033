import { BlocksConversation } from "./blocks/conversation.ts";
import { SplicesConversation } from "./conversation.ts";
import { ItemsConversation } from "./items/conversation.ts";
import { IndexedConversation } from "./items/indexed.ts";
import { NestedConversation } from "./items/nested.ts";
import { PlacesConversation } from "./places/conversation.ts";
import { play } from "./scene.ts";
import type { Tally } from "./tally.ts";

export const KINDS = {
  places: PlacesConversation,
  blocks: BlocksConversation,
  items: ItemsConversation,
  nested: NestedConversation,
  indexed: IndexedConversation,
  splices: SplicesConversation,
};

const MIX = [
  "places",
  "places",
  "places",
  "places",
  "places",
  "items",
  "splices",
  "splices",
  "nested",
  "indexed",
  "blocks",
] as const;

export function converse(seed: number, tally: Tally, kind = MIX.at(seed % MIX.length)!): Promise<void> {
  return play(KINDS[kind], seed, tally);
}
