// What web/board.py sends.

interface State {
  id: string;
  version: string | null;
  record: string;
  place: string;
  date: string;
  isSample: boolean;
  game: Game;
  pools: Pools;
  cursor: string | null;
  notice: string | null;
  mode: "record" | "play" | null;
  isOpen: boolean;
  task: { kind: "deal"; colors: string } | { kind: "column"; choices: Choice[] } | { kind: "reply" } | null;
  canUndo: boolean;
  isReviewed: boolean;
  noReview: string | null;
  noEngine: string | null;
}

interface Listing {
  id: string;
  place: string;
  status: string;
  names: string[];
  scores: number[];
  winners: number[];
  date: string | null;
  event: string | null;
  mode: string | null;
  is_reviewed: boolean;
  problem: string | null;
}

interface Candidate {
  words: string;
  parts: string[];
  margin: number;
  chance: number;
  isExact: boolean;
  line: Chip[];
}

interface ReviewProgress {
  id: string;
  fraction: number;
  is_done: boolean;
  error: string | null;
  notice: string | null;
}

interface Hello {
  arts: Arts;
  /** Every move there is. A frame's `choices` are places in it. */
  choices: Choice[];
  folder: string;
  isEmpty: boolean;
}

/** One screen of the app. It may go on working after `close`, but must then change nothing outside itself. */
interface Page {
  element: HTMLElement;
  start?(): Promise<unknown>;
  press?(event: KeyboardEvent): void;
  reconnect?(): Promise<unknown>;
  close?(): void;
}
