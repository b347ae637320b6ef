// What web/board.py sends.

interface State {
  id: string;
  version: string;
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
  /** By the label of each frame that asks for something. */
  tasks: Record<string, Task>;
  isEnginesTurn: boolean;
  /** Words for a button that turns up what the record does not know yet. */
  look: string | null;
  /** Words for what Undo and Redo would do. */
  undo: string | null;
  redo: string | null;
  waiting: Waiting | null;
  /** By a frame's label, that of the deal, the scoring or the result that can be corrected there. */
  correctable: Record<string, string>;
  /** Whether only its scores or its winner are wrong. */
  canRescore: boolean;
  isReviewed: boolean;
  noReview: string | null;
  noEngine: string | null;
}

type Option = [value: string, words: string];

interface Row {
  id: string;
  place: string;
  copies: number;
  status: string;
  names: string[];
  scores: number[];
  winners: number[];
  date: string;
  event: string;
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
  scoring?: object | null;
}

interface Found {
  rows: Row[];
  total: number;
  pageSize: number;
  players: [name: string, games: number][];
  imports: { key: string; name: string; day: string }[];
  removals: { key: string; words: string; day: string }[];
  isLoading: boolean;
  isScanning: boolean;
  remarks: string[];
}

interface Work {
  reviews: {
    isReady: boolean;
    waiting: number;
    done: number;
    fraction: number;
    next: { id: string; names: string[] }[];
    failures: string[];
    /** Of the game that was asked about. */
    ahead: number | null;
    failure: string | null;
  };
  reports: { name: string; title: string; isDone: boolean; error: string | null }[];
}

interface TileKind {
  letter: string;
  art: string;
  name: string;
}

/** Its answer is one of the `colors`, or a choice's name. */
interface Task {
  at: string;
  tiles: TileKind[];
  colors: string;
  choices: Choice[];
  isChance: boolean;
  isInGame?: boolean;
  canCancel?: boolean;
}

/** What a record has after the step that stops it, and the label of that step if it is a move. */
interface Waiting {
  rounds: { round: number; moves: string[] }[];
  misfit: string | null;
}

interface Field {
  name: string;
  words: string;
  value: string;
  options?: Record<string, string>;
  bounds?: [least: number, most: number];
  pattern?: string;
}

interface KindOfGame {
  title: string;
  seats: number[];
  settings: Field[];
  hasSetup: boolean;
  levels: string[];
  /** Every move there is, where they are few. A frame's `choices` are places in it. */
  choices: Choice[];
}

interface Hello {
  games: Record<string, KindOfGame>;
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

/** One cause of a player's mistakes. */
interface Habit {
  cause: string;
  words: string;
  advice: string;
  mistakes: number;
  points: number;
}
