// What view/packing.py sends. Numbers named after a pool are places in it.

interface Item {
  kind: "box" | "tile" | "label";
  x: number;
  y: number;
  width: number;
  height: number;
  style: string;
  part?: string;
  art?: string;
  rhomb?: number;
  text?: string;
  size?: number;
  align?: string;
}

interface Outline {
  name: string;
  width: number;
  height: number;
  style: string;
  parts: [name: string, words: string][];
}

type Panel = [outline: number, ...groups: number[]];

interface Arrangement {
  width: number;
  height: number;
  appeal: number;
  places: [x: number, y: number, scale: number][];
}

interface Choice {
  name: string;
  parts: string[];
  loose?: [start: number, stop: number, hint: string];
}

interface Pools {
  items: Item[];
  groups: [spoken: string, ...items: number[]][];
  outlines: Outline[];
  panels: Panel[];
  arrangements: Arrangement[][];
}

interface Scene {
  panels: number[];
  arrangements: number;
  tallies: [name: string, counts: number[]][];
}

interface Arrow {
  parts: string[];
  style: string;
}

interface Chip {
  name: string;
  written: string;
  art: string;
  words: string;
}

interface BestPlay {
  moves: string[];
  scoring?: object | null;
}

interface Review {
  grade: string;
  losses?: string[];
  chances: number[];
  betterChances?: (number | null)[];
  luck?: number[];
  lines?: Record<string, BestPlay>;
}

interface Frame {
  id: string;
  kind: string;
  round: number;
  text: string[];
  scene: Scene;
  scores: number[];
  comment?: string;
  warnings?: string[];
  code?: string;
  turn?: number;
  choices?: number[];
  choicesOf?: string;
  seat?: number;
  chip?: Chip;
  mark?: { sign: string; meaning: string };
  review?: Review;
  verdict?: string[];
  arrows?: Arrow[];
  branches?: { kind: string; frames: Frame[] }[];
}

interface PlayerSummary {
  decisions: number;
  lost: number;
  luck: number;
  grades: Record<string, number>;
  worst: string[];
}

interface Game {
  names: string[];
  place: string | null;
  about: string;
  name: string;
  arts: Arts;
  key: string[];
  comment: string | null;
  status: string;
  scores: number[];
  summary: PlayerSummary[];
  reviewRemarks: string[];
  frames: Frame[];
  opensOn?: string;
}

/** A frame in its place in the tree. `owner` is the stop that its line branches from, and null in the game's own line. */
interface Stop {
  frame: Frame;
  pools: Pools;
  kind: string;
  line: Stop[];
  index: number;
  previous: Stop | null;
  owner: Stop | null;
  branches: Stop[][];
}

/** The name of each kind of tile, by its art. */
type Arts = Record<string, string>;
