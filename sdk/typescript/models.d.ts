// Generated from openapi/openapi.json by sdk/generate.py. Do not edit.

export interface Take {
  type: "take";
  /** A face-up puzzle. */
  puzzle: string;
}

export interface TakeBlind {
  type: "take_blind";
  /** The deck. Solo has one, and names none. */
  color?: Color | null;
}

export interface Recycle {
  type: "recycle";
  /** The row. */
  color: Color;
  /** The row's puzzles, the first to be drawn first. */
  order?: string[] | null;
}

export interface Upgrade {
  type: "upgrade";
  /** The piece received. */
  take: ShapeName;
  /** The piece returned, if any. */
  give?: ShapeName | null;
}

export interface Place {
  /** One of the seat's unfinished puzzles. */
  puzzle: string;
  /** The shape to lay. */
  piece: ShapeName;
  /** The cells that it covers, in any order. Each is [row, column], from the top left. */
  cells: number[][];
  type: "place";
  /** For each puzzle that this completes, a substitute for a reward that the reserve lacks. */
  rewards?: { [key: string]: ShapeName };
}

export interface Placement {
  /** One of the seat's unfinished puzzles. */
  puzzle: string;
  /** The shape to lay. */
  piece: ShapeName;
  /** The cells that it covers, in any order. Each is [row, column], from the top left. */
  cells: number[][];
}

export interface Master {
  type: "master";
  /** At most one for each unfinished puzzle. */
  placements: Placement[];
  /** For each puzzle that this completes, a substitute for a reward that the reserve lacks. */
  rewards?: { [key: string]: ShapeName };
}

export interface Pass {
  type: "pass";
}

export interface Finish {
  type: "finish";
  /** The Finishing Touches, at one point each. */
  placements?: Placement[];
}

export interface Resign {
  type: "resign";
}

export interface Timeout {
  type: "timeout";
}

/** A `take` that has been played. */
export interface TakePlayedAction {
  type: "take";
  puzzle: string;
}

/** A `take_blind` that has been played. */
export interface TakeBlindPlayedAction {
  type: "take_blind";
  color?: string;
}

/** A `recycle` that has been played. */
export interface RecyclePlayedAction {
  type: "recycle";
  color: string;
  order?: string[];
}

/** A `upgrade` that has been played. */
export interface UpgradePlayedAction {
  type: "upgrade";
  take: string;
  give?: string;
}

/** A `place` that has been played. */
export interface PlacePlayedAction {
  type: "place";
  puzzle: string;
  piece: string;
  cells: number[][];
  rewards?: { [key: string]: string };
}

/** A `master` that has been played. */
export interface MasterPlayedAction {
  type: "master";
  placements: Placement[];
  rewards?: { [key: string]: string };
}

/** A `pass` that has been played. */
export interface PassPlayedAction {
  type: "pass";
}

/** A `finish` that has been played. */
export interface FinishPlayedAction {
  type: "finish";
  placements: Placement[];
}

/** A `resign` that has been played. */
export interface ResignPlayedAction {
  type: "resign";
}

/** A `timeout` that has been played. */
export interface TimeoutPlayedAction {
  type: "timeout";
}

/** Of a type that a later release has added. Skip it. */
export interface UnknownPlayedAction {
  type: "(other)";
}

/** A card was turned up. */
export interface DealtEffect {
  type: "dealt";
  /** A key of the game's `rows`. */
  row: string;
  /** Its place in that row. */
  slot: number;
  /** The card. */
  puzzle: string;
}

/** The seat took the top card of a deck. */
export interface DrawnEffect {
  type: "drawn";
  /** The card. */
  puzzle: string;
}

/** The seat completed a puzzle. */
export interface CompletedEffect {
  type: "completed";
  /** The card. */
  puzzle: string;
  /** The piece received, if any. */
  reward: string | null;
}

/** The solo opponent had its turn. */
export interface OpponentMovedEffect {
  type: "opponent_moved";
  /** The card that it took, if any. */
  puzzle: string | null;
  /** Above each column of the grid. */
  locks: number[];
  /** Locks in the opponent's hand. */
  supply: number;
}

/** The end of the game is triggered. */
export interface EndTriggeredEffect {
  type: "end_triggered";
}

/** A turn began. */
export interface TurnStartedEffect {
  type: "turn_started";
  /** The seats that may act now. */
  to_act: number[];
  /** From 1. */
  round: number;
  /** As in the Game. */
  phase: string;
}

/** Of a type that a later release has added. Skip it. */
export interface UnknownEffect {
  type: "(other)";
}

/** A seat's time. While it runs, the bank holds `time_left` less the time that has passed since `running_since`. */
export interface Bank {
  /** The seconds in the bank when it last started or stopped. */
  time_left: number;
  /** Null while it stands. An outage moves it on. RFC 3339, in UTC. */
  running_since: string | null;
  /** When the seat times out; null unless it is to act. */
  deadline: string | null;
  /** How many increments the bank has had. */
  turns: number;
  /** The seat's next or present turn is its first, with an allowance in place of the bank. */
  first_turn: boolean;
}

/** The game was created. */
export interface CreatedEvent {
  type: "created";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
}

/** Someone took a seat. */
export interface JoinedEvent {
  type: "joined";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** Who did it. */
  seat: number;
  /** Plain text. */
  name: string;
  /** The seat was reserved for whoever took it. */
  invited?: boolean;
}

/** A seat was given up or freed before the start. */
export interface LeftEvent {
  type: "left";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** The seat, which is open again. */
  seat: number;
  /** Who had it; null if it was only reserved. */
  name: string | null;
  /** The built-in bot that had it. */
  bot: string | null;
}

/** An invitation was declined. */
export interface DeclinedEvent {
  type: "declined";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** The seat, which is open again. */
  seat: number;
  /** Who had it; null if it was only reserved. */
  name: string | null;
  /** The built-in bot that had it. */
  bot: string | null;
}

/** Every seat is taken, and play begins. */
export interface StartedEvent {
  type: "started";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** The seats that act first. Logs of release 1.0 lack it. */
  to_act?: number[];
}

/** An action in the log: any that can be posted, `resign` or `timeout`. Its fields depend on its type. */
export type PlayedAction =
  | TakePlayedAction
  | TakeBlindPlayedAction
  | RecyclePlayedAction
  | UpgradePlayedAction
  | PlacePlayedAction
  | MasterPlayedAction
  | PassPlayedAction
  | FinishPlayedAction
  | ResignPlayedAction
  | TimeoutPlayedAction
  | UnknownPlayedAction;

/** One thing that followed from an action. Its fields depend on its type. */
export type Effect =
  | DealtEffect
  | DrawnEffect
  | CompletedEffect
  | OpponentMovedEffect
  | EndTriggeredEffect
  | TurnStartedEffect
  | UnknownEffect;

/** A seat acted, resigned or ran out of time. */
export interface ActionEvent {
  type: "action";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** Who did it. */
  seat: number;
  /** The game's ply after it. */
  ply: number;
  action: PlayedAction;
  /** What followed, in order. */
  effects: Effect[];
  /** From an imported record. */
  comment?: string;
  /** The seat left a rated or matched game before it had finished a turn. */
  no_show?: boolean;
  /** A simpler bot acted for the built-in one, which had failed. */
  stand_in?: boolean;
}

/** A seat asks for an undo. */
export interface UndoRequestedEvent {
  type: "undo_requested";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** Who did it. */
  seat: number;
  /** Where the game would go back to. */
  to_ply: number;
  /** The seats that must accept. */
  waiting_for: number[];
}

/** A seat agreed to the undo. */
export interface UndoAcceptedEvent {
  type: "undo_accepted";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** Who did it. */
  seat: number;
  /** Where the game would go back to. */
  to_ply: number;
}

/** The undo request was declined or withdrawn. */
export interface UndoDeclinedEvent {
  type: "undo_declined";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** Who did it. */
  seat: number;
  /** Where the game would go back to. */
  to_ply: number;
}

/** Actions were taken back. Fetch the Game again. */
export interface UndoneEvent {
  type: "undone";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** Who did it. */
  seat: number;
  /** The game's ply after it. */
  ply: number;
}

/** The undone actions stand again. Fetch the Game again. */
export interface RedoneEvent {
  type: "redone";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** Who did it. */
  seat: number;
  /** The game's ply after it. */
  ply: number;
}

/** The time that an outage took from a turn was given back. */
export interface DeadlineRenewedEvent {
  type: "deadline_renewed";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
}

export interface ScoreParts {
  /** Points of completed puzzles. */
  completed: number;
  /** Points lost for unfinished puzzles. */
  unfinished: number;
  /** Points lost for Finishing Touches. */
  touches: number;
  /** The number of completed puzzles, which breaks a tie first. */
  puzzles: number;
  /** The number of pieces in the supply, which breaks it next. */
  pieces: number;
}

/** How a game ended. */
export interface Result {
  /** `deck_empty`, `round_limit` or `forfeit`. */
  reason: string;
  /** By seat. */
  scores: number[];
  /** By seat, from 1. Ties share a rank. */
  ranks: number[];
  /** Seats. Empty in a lost solo game. */
  winners: number[];
  /** By seat. A score is completed - unfinished - touches. */
  parts: ScoreParts[];
  /** In solo. */
  opponent_score: number | null;
}

/** The game is over. */
export interface FinishedEvent {
  type: "finished";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  result: Result;
}

/** A seat created the next game. */
export interface RematchOfferedEvent {
  type: "rematch_offered";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** Who did it. */
  seat: number;
  /** The next game. */
  game_id: string;
}

/** A seat's player was deleted. */
export interface UnlinkedEvent {
  type: "unlinked";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** The seat. */
  seat: number;
}

/** The operator renamed a seat's player. */
export interface RenamedEvent {
  type: "renamed";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
  /** The seat. */
  seat: number;
  /** Plain text. */
  name: string;
}

/** The operator took the game out of the public lists. */
export interface HiddenEvent {
  type: "hidden";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
}

/** The operator ruled that the game moves no rating. */
export interface VoidedEvent {
  type: "voided";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
}

/** Never in the log. It tells a follower that it must read the state again, and go on from `version`. */
export interface ResetEvent {
  type: "reset";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
}

/** Never in the log. It ends the stream of a game that was deleted. */
export interface DeletedEvent {
  type: "deleted";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
}

/** Of a type that a later release has added. Skip it. */
export interface UnknownEvent {
  type: "(other)";
  /** On any event that changes the game's deadline. RFC 3339, in UTC. */
  deadline?: string | null;
  /** On any event that changes a bank: all of them, by seat. A bot has none. */
  banks?: (Bank | null)[];
  /** Its place in the log, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** On `created`, and on an `undone` that sets it. */
  deal_known?: boolean;
}

/** A seat waits for the player to join or decline. */
export interface InvitedFeedEvent {
  type: "invited";
  /** Its place in the feed, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** The game. */
  game_id: string;
  /** The player's own seat in it. */
  seat: number;
  /** On `deleted`: the name of whoever called the game off by declining. */
  declined_by?: string;
  /** On `deleted`: the name of whoever called the game off by leaving. */
  left_by?: string;
}

/** An invitation to the game was declined. */
export interface DeclinedFeedEvent {
  type: "declined";
  /** Its place in the feed, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** The game. */
  game_id: string;
  /** The player's own seat in it. */
  seat: number;
  /** On `deleted`: the name of whoever called the game off by declining. */
  declined_by?: string;
  /** On `deleted`: the name of whoever called the game off by leaving. */
  left_by?: string;
}

/** The player's seat was given up or freed before the start. */
export interface LeftFeedEvent {
  type: "left";
  /** Its place in the feed, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** The game. */
  game_id: string;
  /** The player's own seat in it. */
  seat: number;
  /** On `deleted`: the name of whoever called the game off by declining. */
  declined_by?: string;
  /** On `deleted`: the name of whoever called the game off by leaving. */
  left_by?: string;
}

/** The game has started. */
export interface StartedFeedEvent {
  type: "started";
  /** Its place in the feed, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** The game. */
  game_id: string;
  /** The player's own seat in it. */
  seat: number;
  /** On `deleted`: the name of whoever called the game off by declining. */
  declined_by?: string;
  /** On `deleted`: the name of whoever called the game off by leaving. */
  left_by?: string;
}

/** The player is to act. */
export interface YourTurnFeedEvent {
  type: "your_turn";
  /** Its place in the feed, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** The game. */
  game_id: string;
  /** The player's own seat in it. */
  seat: number;
  /** On `deleted`: the name of whoever called the game off by declining. */
  declined_by?: string;
  /** On `deleted`: the name of whoever called the game off by leaving. */
  left_by?: string;
}

/** An undo request waits for the player's answer. */
export interface UndoRequestedFeedEvent {
  type: "undo_requested";
  /** Its place in the feed, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** The game. */
  game_id: string;
  /** The player's own seat in it. */
  seat: number;
  /** On `deleted`: the name of whoever called the game off by declining. */
  declined_by?: string;
  /** On `deleted`: the name of whoever called the game off by leaving. */
  left_by?: string;
}

/** The game is over. */
export interface FinishedFeedEvent {
  type: "finished";
  /** Its place in the feed, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** The game. */
  game_id: string;
  /** The player's own seat in it. */
  seat: number;
  /** On `deleted`: the name of whoever called the game off by declining. */
  declined_by?: string;
  /** On `deleted`: the name of whoever called the game off by leaving. */
  left_by?: string;
}

/** Another seat has created the next game. */
export interface RematchOfferedFeedEvent {
  type: "rematch_offered";
  /** Its place in the feed, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** The game. */
  game_id: string;
  /** The player's own seat in it. */
  seat: number;
  /** On `deleted`: the name of whoever called the game off by declining. */
  declined_by?: string;
  /** On `deleted`: the name of whoever called the game off by leaving. */
  left_by?: string;
}

/** The operator ruled that the game moves no rating, and what it did to the player's has been given back. */
export interface VoidedFeedEvent {
  type: "voided";
  /** Its place in the feed, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** The game. */
  game_id: string;
  /** The player's own seat in it. */
  seat: number;
  /** On `deleted`: the name of whoever called the game off by declining. */
  declined_by?: string;
  /** On `deleted`: the name of whoever called the game off by leaving. */
  left_by?: string;
}

/** The game was deleted, or called off before its start. */
export interface DeletedFeedEvent {
  type: "deleted";
  /** Its place in the feed, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** The game. */
  game_id: string;
  /** The player's own seat in it. */
  seat: number;
  /** On `deleted`: the name of whoever called the game off by declining. */
  declined_by?: string;
  /** On `deleted`: the name of whoever called the game off by leaving. */
  left_by?: string;
}

/** Of a type that a later release has added. Skip it. */
export interface UnknownFeedEvent {
  type: "(other)";
  /** Its place in the feed, from 1. */
  version: number;
  /** When it happened. RFC 3339, in UTC. */
  at: string;
  /** The game. */
  game_id: string;
  /** The player's own seat in it. */
  seat: number;
  /** On `deleted`: the name of whoever called the game off by declining. */
  declined_by?: string;
  /** On `deleted`: the name of whoever called the game off by leaving. */
  left_by?: string;
}

/** A bot that plays through the API, with a token of its own. */
export interface OutsideBot {
  /** Shown in the standings. */
  name: string;
}

export type Action =
  | Take
  | TakeBlind
  | Recycle
  | Upgrade
  | Place
  | Master
  | Pass
  | Finish;

export type RecordedAction =
  | Take
  | TakeBlind
  | Recycle
  | Upgrade
  | Place
  | Master
  | Pass
  | Finish
  | Resign
  | Timeout;

/** A person or an outside program (`name`), a built-in `bot`, a `player`, or a seat left `open`. */
export interface SeatChoice {
  /** Shown to everyone. */
  name?: string | null;
  /** A built-in bot. */
  bot?: BotName | null;
  /** The game waits until someone joins. */
  open?: boolean;
  /** A player's name. It needs a player's token, and invites anyone but the caller. */
  player?: string | null;
}

export interface RuleChanges {
  /** How many pieces of each shape the game has: at least one for each player. */
  pieces_per_shape?: number;
  /** A player may put a row under its deck and deal it anew. Never in solo. */
  recycle?: boolean;
  /** A player may take the top puzzle of a deck unseen. */
  blind_take?: boolean;
  /** A player may pass an action even when another one is legal. */
  may_pass?: boolean;
  /**
   * What a returned piece buys. any_lower: any level up to one higher. adjacent: one lower, the same or one higher.
   * same_or_next: the same or one higher. next: one higher.
   */
  upgrade?: UpgradeRule;
  /** When an empty slot gets a new puzzle: at once, after the turn or after the round. */
  refill?: RefillRule;
  /** One more round follows the round that triggers the end. */
  final_round?: boolean;
  /** Once the end is triggered, a player takes at most one black puzzle a turn. */
  black_limit?: boolean;
  /** Where the pieces for Finishing Touches come from; none skips them. */
  finishing_touches?: FinishingTouchesRule;
  /** An unfinished puzzle costs its points at the end. */
  unfinished_penalty?: boolean;
  /**
   * How many black puzzles are in the game: from 5 (7 in Line Clear, 1 in solo) to 20 (24 with six players). null
   * goes by the number of players.
   */
  black_cards?: number | null;
  /** After this many rounds play moves to Finishing Touches. */
  max_rounds?: number;
}

/** A bank of time for each seat. It runs while the seat is to act, and grows after each of its turns. */
export interface Clock {
  /** What a bank holds at the start. */
  initial_seconds: number;
  /** What each turn adds to it; 0 by default. */
  increment_seconds?: number;
}

/** Cards in draw order. null stands for a card not otherwise listed. Solo stacks `white` on `black`. */
export interface Deal {
  /** Puzzle ids. */
  white: (string | null)[];
  /** Puzzle ids. */
  black: (string | null)[];
}

export interface NewGame {
  /** Who plays. */
  seats: SeatChoice[];
  /** By default it follows from the number of seats. */
  mode?: ModeName | null;
  /** Solo only; `normal` by default. */
  difficulty?: Difficulty | null;
  /** `standard` by default. */
  preset?: Preset;
  /** Options to set on top of the preset. */
  rules?: RuleChanges;
  /** Who must agree to an undo. A new game has `consent`. */
  undo?: UndoPolicy;
  /** The time for a turn. Missing it counts like resigning. */
  turn_seconds?: number | null;
  clock?: Clock | null;
  /** The game is deleted if it is still waiting after this many seconds. */
  expires_in?: number | null;
  /** Only `public` games are listed. A new game is `unlisted`. */
  visibility?: Visibility;
  /**
   * Delete the game if someone declines or leaves before the start, so that no stranger gets the seat. A rated game
   * and a rematch are always challenges. A fork does not inherit it.
   */
  challenge?: boolean;
  /** Any seat may ask for a hint. One that plays alone against bots always may. */
  hints?: boolean;
  /** Up to 32 pairs of short strings, such as an event's name or a date. */
  tags?: { [key: string]: string };
  /** The same seed gives the same deal, in every release. Without it the deal is random and secret. */
  seed?: number | string | null;
  deal?: Deal | null;
  /** Seat the players in a random order. */
  shuffle_seats?: boolean;
  /**
   * Count it for the ratings. It needs two or more seats, all of players or built-in bots, the standard preset, a
   * secret deal and `undo: off`. Without a clock, a turn has three days.
   */
  rated?: boolean;
}

export interface Opponent {
  /** Above each column of the grid. */
  locks: number[];
  /** Locks in the opponent's hand. */
  supply: number;
  /** The puzzles that it has scored. */
  completed: string[];
  /** Their sum. */
  points: number;
}

export interface Markers {
  /** The seat that takes from the left rows. */
  white: number;
  /** The seat that takes from the right rows. */
  black: number;
}

export interface Rules {
  /** How many pieces of each shape the game has: at least one for each player. */
  pieces_per_shape: number;
  /** A player may put a row under its deck and deal it anew. Never in solo. */
  recycle: boolean;
  /** A player may take the top puzzle of a deck unseen. */
  blind_take: boolean;
  /** A player may pass an action even when another one is legal. */
  may_pass: boolean;
  /**
   * What a returned piece buys. any_lower: any level up to one higher. adjacent: one lower, the same or one higher.
   * same_or_next: the same or one higher. next: one higher.
   */
  upgrade: string;
  /** When an empty slot gets a new puzzle: at once, after the turn or after the round. */
  refill: string;
  /** One more round follows the round that triggers the end. */
  final_round: boolean;
  /** Once the end is triggered, a player takes at most one black puzzle a turn. */
  black_limit: boolean;
  /** Where the pieces for Finishing Touches come from; none skips them. */
  finishing_touches: string;
  /** An unfinished puzzle costs its points at the end. */
  unfinished_penalty: boolean;
  /**
   * How many black puzzles are in the game: from 5 (7 in Line Clear, 1 in solo) to 20 (24 with six players). null
   * goes by the number of players.
   */
  black_cards: number | null;
  /** After this many rounds play moves to Finishing Touches. */
  max_rounds: number;
}

export interface LegalActions {
  /** The seat asked about. */
  seat: number;
  /** Each can be posted as it is. Empty exactly when the seat cannot act. */
  actions: Action[];
  /** A Master can be built from `placements`. */
  master_available: boolean;
  /** Each piece that could be laid, for building a Master or Finishing Touches. */
  placements: Placement[];
  /** Substitutes, for each puzzle whose reward is missing. */
  reward_options: { [key: string]: string[] };
  /** During the seat's Finishing Touches, the `finish` that scores most. Otherwise null. */
  best_finish: Finish | null;
  /** The game's version, for which all this holds. */
  version: number;
}

/** What the request's token may do in this game. */
export interface You {
  /** The seats that it acts for. The owner token may have several. */
  seats: number[];
  /** It has the owner's rights. */
  owner: boolean;
}

export interface UndoRequest {
  /** Who asks. */
  seat: number;
  /** Where the game would go back to. */
  to_ply: number;
  /** The seats that have yet to accept. */
  waiting_for: number[];
}

export interface PlacedPiece {
  /** Its shape. */
  piece: string;
  /** The cells that it covers. Each is [row, column], from the top left. */
  cells: number[][];
}

export interface Puzzle {
  /** The card, whose face is in the catalog. */
  id: string;
  /** In the order in which they were laid. */
  placed: PlacedPiece[];
  /** The cells still to cover. Each is [row, column], from the top left. */
  free: number[][];
}

export interface Player {
  /** From 0. */
  seat: number;
  /** `resign` or `timeout`, once the seat has left. */
  out: string | null;
  /** In this turn; 0 for a seat that is not to act. */
  actions_left: number;
  /** In this turn. */
  master_used: boolean;
  /** False once the seat has had its one black puzzle of a last turn. */
  may_take_black: boolean;
  /** The count of each shape, leaving out those with none. */
  supply: { [key: string]: number };
  /** Completed puzzles, in order. */
  completed: string[];
  /** The sum of the completed puzzles. */
  points: number;
  /** Pieces laid as Finishing Touches. */
  touches: number;
  /** Unfinished puzzles. */
  puzzles: Puzzle[];
  /** Plain text; null while the seat is open. */
  name: string | null;
  /** The built-in bot that plays the seat. */
  bot: string | null;
  /** The seat waits for someone to join. */
  open: boolean;
  /** The seat is open to one person only: an invited player, or the same guest in a rematch. */
  reserved: boolean;
  /** The player who has the seat or is invited to it; null for a guest. */
  player: string | null;
  /** The seconds in its bank when its clock last started or stopped. Null without `clock`, and for a built-in bot. */
  time_left: number | null;
  bank?: Bank;
}

/** The same for every caller, but for what `include` adds. It changes only with `version`. */
export interface Game {
  opponent?: Opponent;
  /** Solo only: white cards left on top of the deck's black ones. */
  whites_on_top?: number;
  markers?: Markers;
  /** Line Clear only: turns after this one, once the end is triggered. */
  turns_left?: number | null;
  /** `turns`, `solo` or `line_clear`. */
  mode: string;
  /** In solo. */
  difficulty: string | null;
  rules: Rules;
  /** The edition of the referee under which the game is played. */
  rules_version: number;
  /** `main`, `last_rounds`, `finishing_touches` or `over`. */
  phase: string;
  /** From 1. */
  round: number;
  /** Known once the end is triggered. */
  last_round: number | null;
  /** The seats that may act now. Empty until the game starts. */
  to_act: number[];
  /**
   * Face-up puzzles by slot: `white` and `black`; in Line Clear also `white_right` and `black_right`; in solo only
   * `grid`.
   */
  rows: { [key: string]: (string | null)[] };
  /** Cards left in `white` and `black`, or in `solo`. */
  decks: { [key: string]: number };
  /** The cards known to lie at the bottom of each deck, in draw order. */
  recycled: { [key: string]: string[] };
  /** The count of each shape. */
  reserve: { [key: string]: number };
  result: Result | null;
  legal_actions?: LegalActions;
  you?: You;
  /** Unguessable: whoever has it may read a game that is not private. */
  id: string;
  /** The number of events in the log. It only grows, and is the ETag. */
  version: number;
  /**
   * The version, a dot, and the digits of its event's time. Unlike a version, it is never reused after a failover
   * that loses writes. `If-Match` and `If-None-Match` take it too.
   */
  revision: string;
  /** The number of actions that stand. Undo lowers it. */
  ply: number;
  /** `waiting`, `active` or `finished`. */
  status: string;
  /** `unlisted`, `public` or `private`. */
  visibility: string;
  /** `off`, `consent` or `free`. */
  undo: string;
  undo_request: UndoRequest | null;
  /** The time for a turn. */
  turn_seconds: number | null;
  clock: Clock | null;
  /** The earliest moment at which a seat in `to_act` times out. RFC 3339, in UTC. */
  deadline: string | null;
  /** When it is deleted, if it is still waiting then. RFC 3339, in UTC. */
  expires_at: string | null;
  /** Someone may know cards to come. */
  deal_known: boolean;
  /** It counts for the ratings. */
  rated: boolean;
  /**
   * Why a rated or league game moves no rating: `no_show` (a seat went out before it had finished a turn),
   * `stand_in` (a simpler bot played a turn) or `voided` (by the operator).
   */
  unrated_because: string | null;
  /** It is deleted if someone declines or leaves before the start. */
  challenge: boolean;
  /** The id of the league that started it. */
  league: string | null;
  /** Any seat may ask for a hint. */
  hints: boolean;
  /** As given at creation. */
  tags: { [key: string]: string };
  /** The id of the next game, once a seat has asked for it. */
  rematch: string | null;
  /** By seat. */
  players: Player[];
  /** When it was created. RFC 3339, in UTC. */
  created_at: string;
}

export interface CreatedGame {
  game: Game;
  /** Reads a private game, and nothing more. */
  watch_token: string;
  /** Deletes the game, and acts for any seat that got a token here. */
  owner_token: string;
  /** Joins an open seat, and reads a private game. */
  invite_token: string;
  /** By seat; null for bots, players and open seats. */
  seat_tokens: (string | null)[];
}

/** An error, as RFC 9457 has it. */
export interface Problem {
  /** A URI for the code. */
  type: string;
  /** The code in words. */
  title: string;
  /** The HTTP status. */
  status: number;
  /** A sentence that tells a person what to change. */
  detail: string;
  /** Stable: branch on this. Later releases may add codes. */
  code: string;
  /** Messages by field path, like `seats.0.name`. */
  errors?: { [key: string]: string[] };
  /** Which action of a batch is at fault, from 0. */
  action_index?: number;
  /** Which action of a record is at fault, from 1. */
  ply?: number;
}

export interface GameList {
  /** Newest first. */
  games: Game[];
  /** Gives the next page; null on the last. */
  next_cursor: string | null;
}

export interface Empty {
}

export interface WatchToken {
  /** Reads a private game, and nothing more. */
  watch_token: string;
}

export interface Join {
  /** Shown to everyone. A guest needs one, and a player has its own. */
  name?: string;
  /** For a player who joins a game that is not public, without an invitation. */
  invite_token?: string;
  /** By default the first open one. */
  seat?: number | null;
}

export interface Joined {
  game: Game;
  /** The seat taken. */
  seat: number;
  /** Its token. */
  token: string;
}

export interface Leave {
  /** With the owner token: the seat to act for. */
  seat?: number | null;
  /** Deletes a game that is public or has invitations out, if no other person is left in it. */
  delete_if_last?: boolean;
}

/** One entry of a game's log. Its fields depend on its type. */
export type Event =
  | CreatedEvent
  | JoinedEvent
  | LeftEvent
  | DeclinedEvent
  | StartedEvent
  | ActionEvent
  | UndoRequestedEvent
  | UndoAcceptedEvent
  | UndoDeclinedEvent
  | UndoneEvent
  | RedoneEvent
  | DeadlineRenewedEvent
  | FinishedEvent
  | RematchOfferedEvent
  | UnlinkedEvent
  | RenamedEvent
  | HiddenEvent
  | VoidedEvent
  | ResetEvent
  | DeletedEvent
  | UnknownEvent;

export interface Acted {
  game: Game;
  legal_actions?: LegalActions;
  you?: You;
  /** What this request added to the log. */
  events: Event[];
  /** Declining or leaving has called the game off. `game` is its last state. */
  deleted?: boolean;
}

export interface Rematch {
  /** With the owner token: the seat to act for. */
  seat?: number | null;
  /** The game is deleted if it is still waiting after this many seconds. */
  expires_in?: number | null;
  /** The Game's `rematch`, to accept only that offer and never make a new one. */
  offer?: string;
}

export interface DeclineRematch {
  /** With the owner token: the seat to act for. */
  seat?: number | null;
  /** The Game's `rematch`. */
  offer: string;
}

export interface Actions {
  /** With the owner token: the seat to act for. */
  seat?: number | null;
  /** Of one seat's turn, all or nothing. Each is an Action or its text. */
  actions: (Action | string)[];
}

export interface AsSeat {
  /** With the owner token: the seat to act for. */
  seat?: number | null;
}

export interface EventPage {
  /** That of the newest event. */
  version: number;
  /** More events follow these. */
  has_more: boolean;
  /**
   * Present if the log cannot go on from the client's last event, because a failover lost it or a feed no longer
   * keeps it. Fetch the state again, and go on from `version`.
   */
  reset?: boolean;
  /** In order, without gaps. */
  events: Event[];
}

export interface Undo {
  /** With the owner token: the seat to act for. */
  seat?: number | null;
  /** By default, to before the seat's last action. */
  to_ply?: number | null;
}

export interface GameAnswer {
  game: Game;
}

export interface Consent {
  /** With the owner token: the seat to act for. */
  seat?: number | null;
  /** Accept only a request for this ply. */
  to_ply?: number | null;
}

export interface RecordSeat {
  /** null for a seat that was still open. */
  name: string | null;
  /** The bot that played it. */
  bot?: string | null;
}

export interface RecordedMove {
  /** Who acted. */
  seat: number;
  action: RecordedAction;
  /** Any text. */
  comment?: string;
}

/** As in a Game. On import each field is optional, and is checked if it is given. */
export interface RecordedResult {
  /** `deck_empty`, `round_limit` or `forfeit`. */
  reason?: string;
  /** By seat. */
  scores?: number[];
  /** By seat, from 1. Ties share a rank. */
  ranks?: number[];
  /** Seats. Empty in a lost solo game. */
  winners?: number[];
  /** By seat. A score is completed - unfinished - touches. */
  parts?: ScoreParts[];
  /** In solo. */
  opponent_score?: number | null;
}

/** A whole game, which replays without a random generator. While it runs, unseen cards are null. */
export interface Record {
  /** Names the file. */
  format: "projectl-record";
  /** Of this layout. */
  format_version: number;
  /** The edition of the referee under which the game was played. */
  rules_version: number;
  /** By default it follows from the seats. */
  mode?: ModeName | null;
  /** In solo. */
  difficulty?: string | null;
  /** Up to 32 pairs of short strings, such as an event's name or a date. */
  tags?: { [key: string]: string };
  rules?: RuleChanges;
  /** By seat. */
  seats: RecordSeat[];
  deal: Deal;
  /** The actions that stand. */
  actions: RecordedMove[];
  result?: RecordedResult | null;
}

/** A file of records. Send its bytes as `text/plain` to have the server find their encoding. */
export interface RecordFile {
  /** JSON or the notation. */
  text: string;
}

/** One record of a file. It has not been checked. */
export interface ListedRecord {
  /** Its first line in the file. Give this as `first_line` when you import it. */
  line: number;
  /** The record, as JSON or in the notation. */
  text: string;
  /** The names, or none if they cannot be read. */
  seats: (string | null)[];
  /** The scores as the record gives them. */
  result: string | null;
}

export interface RecordList {
  /** In the file's order. */
  records: ListedRecord[];
  /** Where the next record begins, if the file has more than were listed. */
  next_line: number | null;
}

/** What is left out is as in the source, except that a fork is never public unless it says so. */
export interface Fork {
  /** Who must agree to an undo. A new game has `consent`. */
  undo?: UndoPolicy;
  /** The time for a turn. Missing it counts like resigning. */
  turn_seconds?: number | null;
  clock?: Clock | null;
  /** The game is deleted if it is still waiting after this many seconds. */
  expires_in?: number | null;
  /** Only `public` games are listed. A new game is `unlisted`. */
  visibility?: Visibility;
  /**
   * Delete the game if someone declines or leaves before the start, so that no stranger gets the seat. A rated game
   * and a rematch are always challenges. A fork does not inherit it.
   */
  challenge?: boolean;
  /** Any seat may ask for a hint. One that plays alone against bots always may. */
  hints?: boolean;
  /** Up to 32 pairs of short strings, such as an event's name or a date. */
  tags?: { [key: string]: string };
  /** How many actions to keep; by default all. */
  ply?: number;
  /** As many as the source has. */
  seats?: SeatChoice[];
}

/** The better way to go on at the turn's costliest decision. */
export interface Better {
  /** The position of that decision. The actions name only cards that had been seen there. */
  from_ply: number;
  /** In order. They stop early at one that turns up unseen cards. */
  actions: Action[];
  /**
   * What it gains most plainly: `penalty`, `completion`, `puzzle`, `placement`, `pieces`, `ending`, `touches` or
   * `position`.
   */
  cause: string;
}

/** In a review that a release before 1.2 stored, the fields from `win_loss` on are null. */
export interface TurnReview {
  /** Whose turn it was. */
  seat: number;
  /** The position before the turn. */
  from_ply: number;
  /** The position after it. */
  to_ply: number;
  /** The expected points lost against the best turn found, less `unpunished`. At least 0. */
  loss: number;
  /** `inaccuracy`, `mistake` or `blunder`, by the worse of `loss` and `win_loss`. */
  mark: string | null;
  /**
   * The best turn found, as far as it names only cards that had been seen at `from_ply`. Empty if the seat only
   * resigned or ran out of time.
   */
  best: Action[];
  /** By seat, at `to_ply`. */
  win_chances: number[];
  /** The win chance lost against the best turn found, from 0 to 1. */
  win_loss: number | null;
  /** The further points that it would have lost, had a rival not passed over the same puzzle. */
  unpunished: number | null;
  /** The points by which the cards that it turned up were better for its seat than their average. */
  luck: number | null;
  /** What those cards gave each seat. */
  luck_by_seat: number[] | null;
  better: Better | null;
  /** One sentence on what the better turn gains. Null if none was found. */
  reason: string | null;
}

export interface SeatSummary {
  /** From 0. */
  seat: number;
  /** How many of its turns were judged. */
  turns: number;
  /** Over those turns. */
  mean_loss: number;
  /** Turns with this mark. */
  inaccuracies: number;
  /** Turns with this mark. */
  mistakes: number;
  /** Turns with this mark. */
  blunders: number;
  /** The index in `turns` of its worst turn, by points or win chance; null if it lost nothing. */
  worst_turn: number | null;
  /** What all the turned-up cards gave it, in points. Null in a review from before 1.2. */
  luck: number | null;
}

export interface Review {
  /** `queued`, `running`, `finished` or `failed`. */
  status: string;
  /** Those judged so far, in order. */
  turns: TurnReview[];
  /** By seat, over those turns. */
  seats: SeatSummary[];
  /** How many turns the game has; null until a worker has begun. */
  total_turns: number | null;
}

export interface Exploration {
  /** Where the line starts. By default, at the end. */
  ply?: number;
  /** Of any number of turns. */
  actions?: (Action | string)[];
  /** Who makes each of the `actions`. By default, the first seat to act for which it is legal. */
  seats?: number[];
  /** Whose legal actions and lines to give. By default the first to act. */
  seat?: number;
  /** `false` leaves out the search, which takes a few tenths of a second. */
  lines?: boolean;
  /** `true` adds the `verdict` on the line's first turn. */
  judge?: boolean;
}

export interface ExploredStep {
  /** Who acted. */
  seat: number;
  action: PlayedAction;
  /** What followed from it. */
  effects: Effect[];
}

export interface ViewPlayer {
  /** From 0. */
  seat: number;
  /** `resign` or `timeout`, once the seat has left. */
  out: string | null;
  /** In this turn; 0 for a seat that is not to act. */
  actions_left: number;
  /** In this turn. */
  master_used: boolean;
  /** False once the seat has had its one black puzzle of a last turn. */
  may_take_black: boolean;
  /** The count of each shape, leaving out those with none. */
  supply: { [key: string]: number };
  /** Completed puzzles, in order. */
  completed: string[];
  /** The sum of the completed puzzles. */
  points: number;
  /** Pieces laid as Finishing Touches. */
  touches: number;
  /** Unfinished puzzles. */
  puzzles: Puzzle[];
}

/** A position as JSON, without the unseen cards. Every seat gets the same one. */
export interface View {
  opponent?: Opponent;
  /** Solo only: white cards left on top of the deck's black ones. */
  whites_on_top?: number;
  markers?: Markers;
  /** Line Clear only: turns after this one, once the end is triggered. */
  turns_left?: number | null;
  /** `turns`, `solo` or `line_clear`. */
  mode: string;
  /** In solo. */
  difficulty: string | null;
  rules: Rules;
  /** The edition of the referee under which the game is played. */
  rules_version: number;
  /** `main`, `last_rounds`, `finishing_touches` or `over`. */
  phase: string;
  /** From 1. */
  round: number;
  /** Known once the end is triggered. */
  last_round: number | null;
  /** The seats that may act now. Empty until the game starts. */
  to_act: number[];
  /**
   * Face-up puzzles by slot: `white` and `black`; in Line Clear also `white_right` and `black_right`; in solo only
   * `grid`.
   */
  rows: { [key: string]: (string | null)[] };
  /** Cards left in `white` and `black`, or in `solo`. */
  decks: { [key: string]: number };
  /** The cards known to lie at the bottom of each deck, in draw order. */
  recycled: { [key: string]: string[] };
  /** The count of each shape. */
  reserve: { [key: string]: number };
  result: Result | null;
  players: ViewPlayer[];
}

export interface ViewLegalActions {
  /** The seat asked about. */
  seat: number;
  /** Each can be posted as it is. Empty exactly when the seat cannot act. */
  actions: Action[];
  /** A Master can be built from `placements`. */
  master_available: boolean;
  /** Each piece that could be laid, for building a Master or Finishing Touches. */
  placements: Placement[];
  /** Substitutes, for each puzzle whose reward is missing. */
  reward_options: { [key: string]: string[] };
  /** During the seat's Finishing Touches, the `finish` that scores most. Otherwise null. */
  best_finish: Finish | null;
}

/** One way to play the rest of a turn. It stops early at an action that turns up unseen cards. */
export interface Line {
  /** In order. */
  actions: Action[];
  /** The seat's expected final score, less the best rival's. */
  margin: number;
  /** From 0 to 1. */
  win_chance: number;
}

/** What a review would say of a line's first turn, as far as it goes. */
export interface Verdict {
  /** The expected points lost against the best turn found. */
  loss: number;
  /** The win chance lost, from 0 to 1. */
  win_loss: number;
  /** `inaccuracy`, `mistake` or `blunder`. */
  mark: string | null;
}

/** The end of a line that was tried. */
export interface Explored {
  /** The line as it was played. */
  steps: ExploredStep[];
  view: View;
  legal_actions: ViewLegalActions;
  /** The best ways to go on, best first. Empty unless the seat is to act. */
  lines: Line[];
  /** By seat. Null if the search was left out. */
  win_chances: number[] | null;
  /** Null without `judge`, and for a line without actions. */
  verdict: Verdict | null;
}

export interface NewPlayer {
  /** Shown to everyone. It has no slash, and no space at either end. */
  name: string;
  /** The player is a program. While it is online, it is listed among the bots. */
  bot?: boolean;
}

/** A player or a built-in bot. (`Player` is a seat of a Game.) */
export interface PlayerProfile {
  /** It never changes. A deleted player's name can be taken again, but not its id. */
  id: string;
  /** Plain text. */
  name: string;
  /** The player is a program. */
  bot: boolean;
  /** The server plays it, and its rating is fixed. */
  built_in: boolean;
  /** The player is reading its feed or waiting for a seek, or was within the last half minute. */
  online: boolean;
  /** When it was created. RFC 3339, in UTC. */
  created_at: string;
  /** On the Elo scale. A new player has 1500. */
  rating: number;
  /** How uncertain the rating is, as a standard deviation. */
  rating_deviation: number;
  /** How many the player has finished. */
  rated_games: number;
  /** The rating does not yet rest on enough games against enough different opponents. */
  provisional: boolean;
  /** The operator has banned the player. */
  banned: boolean;
  /** With `include=playing`: the player is online, and in the middle of a game that is not slow. */
  playing?: boolean;
}

export interface CreatedPlayer {
  player: PlayerProfile;
  /** Acts for the player in every game. */
  token: string;
}

export interface Leaderboard {
  /** Best first. */
  players: PlayerProfile[];
  /** Gives the next page; null on the last. */
  next_cursor: string | null;
}

export interface BotList {
  /** Best first. */
  players: PlayerProfile[];
}

export interface Token {
  /** For revoking it. */
  id: string;
  /** Which device or program it is for. An app chooses its own, so trust only `app`. */
  name: string | null;
  /** When it was created. RFC 3339, in UTC. */
  created_at: string;
  /** The id of the token that created it. Revoking that one revokes this one too. */
  created_by: string | null;
  /** Any of `read`, `play` and `account`. */
  scopes: string[];
  /** For an app's token, and any that it has made: the app's host, or its own scheme. */
  app: string | null;
  /** When it ends by itself. RFC 3339, in UTC. */
  expires_at: string | null;
  /** When it or a token that it obtained was last used, to about a minute. */
  last_used_at: string | null;
  /** It is the token that this request was sent with. */
  current: boolean;
}

export interface TokenList {
  /** Oldest first. */
  tokens: Token[];
}

export interface NewToken {
  /** Which device or program it is for. */
  name?: string | null;
  /** What it may do. By default, all that the token which creates it may. */
  scopes?: Scope[] | null;
  /** Seconds until it ends. It ends no later than the token which creates it. */
  expires_in?: number | null;
}

export interface CreatedToken {
  /** For revoking it. */
  id: string;
  /** Which device or program it is for. An app chooses its own, so trust only `app`. */
  name: string | null;
  /** When it was created. RFC 3339, in UTC. */
  created_at: string;
  /** The id of the token that created it. Revoking that one revokes this one too. */
  created_by: string | null;
  /** Any of `read`, `play` and `account`. */
  scopes: string[];
  /** For an app's token, and any that it has made: the app's host, or its own scheme. */
  app: string | null;
  /** When it ends by itself. RFC 3339, in UTC. */
  expires_at: string | null;
  /** When it or a token that it obtained was last used, to about a minute. */
  last_used_at: string | null;
  /** It is the token that this request was sent with. */
  current: boolean;
  /** Acts for the player, within its scopes. */
  token: string;
}

export interface Block {
  /** The blocked player's present name. */
  name: string;
  /** When it was blocked. RFC 3339, in UTC. */
  created_at: string;
}

export interface BlockList {
  /** Newest first. */
  blocks: Block[];
  /** Gives the next page; null on the last. */
  next_cursor: string | null;
}

/** Something that happened in one of the player's games. Fetch the Game for the rest. */
export type FeedEvent =
  | InvitedFeedEvent
  | DeclinedFeedEvent
  | LeftFeedEvent
  | StartedFeedEvent
  | YourTurnFeedEvent
  | UndoRequestedFeedEvent
  | FinishedFeedEvent
  | RematchOfferedFeedEvent
  | VoidedFeedEvent
  | DeletedFeedEvent
  | UnknownFeedEvent;

export interface FeedPage {
  /** That of the newest event. */
  version: number;
  /** More events follow these. */
  has_more: boolean;
  /**
   * Present if the log cannot go on from the client's last event, because a failover lost it or a feed no longer
   * keeps it. Fetch the state again, and go on from `version`.
   */
  reset?: boolean;
  /** In order, without gaps. */
  events: FeedEvent[];
}

/** It is matched with seeks that have the same `players`, `rated`, `clock` and `turn_seconds`. */
export interface NewSeek {
  /** Seats in the game; 2 by default. */
  players?: number;
  /** The game counts for the ratings. By default it does not. */
  rated?: boolean;
  clock?: Clock | null;
  /** The time for a turn. With neither this nor `clock`, a turn has three days. */
  turn_seconds?: number | null;
  /** The lowest and the highest rating that an opponent may have. */
  rating_range?: number[] | null;
}

/** A player's wish for a game. Seeks that suit each other become one started game. */
export interface Seek {
  /** It is public. The seek can be read for a day after it has stopped waiting. */
  id: string;
  /** The name of the player who seeks. */
  player: string;
  /** That player is a program. */
  bot: boolean;
  /** That player's, when the seek was made. */
  rating: number;
  /** That rating was provisional. */
  provisional: boolean;
  /** Seats in the game. */
  players: number;
  /** The game counts for the ratings. */
  rated: boolean;
  /** The time for a turn. */
  turn_seconds: number | null;
  clock: Clock | null;
  /** The lowest and the highest rating that an opponent may have. */
  rating_range: number[] | null;
  /** `waiting`, `matched` or `ended`. */
  status: string;
  /** The game, once the seek is matched. */
  game_id: string | null;
  /** When it was made. RFC 3339, in UTC. */
  created_at: string;
}

export interface SeekList {
  /** Newest first. */
  seeks: Seek[];
  /** Gives the next page; null on the last. */
  next_cursor: string | null;
}

export interface NewTournament {
  /** By default it follows from the number of seats. */
  mode?: ModeName | null;
  /** Solo only; `normal` by default. */
  difficulty?: Difficulty | null;
  /** `standard` by default. */
  preset?: Preset;
  /** Options to set on top of the preset. */
  rules?: RuleChanges;
  /** The entrants: at least as many as `players`. */
  bots: (BotName | OutsideBot)[];
  /** Single games, rounded up to whole rotations. */
  games?: number;
  /** Seats in each game; by default the fewest of the mode: 2, 1 in solo, 5 in Line Clear. */
  players?: number;
  /** Gives the same games again. Refused with an outside bot. */
  seed?: number | string | null;
  /** The clock of outside bots; 30 by default, unless there is a `clock`. */
  turn_seconds?: number | null;
  clock?: Clock | null;
  /** Up to 32 pairs of short strings, such as an event's name or a date. */
  tags?: { [key: string]: string };
}

export interface ForfeitCause {
  /** `timeout` or `resign`. */
  cause: string;
  /** In how many games. */
  count: number;
}

export interface Standing {
  /** Its place in the request's `bots`. */
  entrant: number;
  /** Numbered if it was entered twice. */
  name: string;
  /** The built-in bot; null for an outside one. */
  bot: string | null;
  /** Games counted so far. */
  games: number;
  /** A shared win is split. */
  wins: number;
  /** Over those games. */
  mean_score: number;
  /** On the Elo scale, around 0. */
  rating: number;
  /** The 95% interval, computed over deals. */
  rating_low: number;
  /** The 95% interval, computed over deals. */
  rating_high: number;
  /** Games that it left before their end. */
  forfeits: number;
  /** Why. */
  forfeit_causes: ForfeitCause[];
}

export interface Tournament {
  /** Unguessable: whoever has it may read the tournament. */
  id: string;
  /** `waiting`, `running`, `finished` or `cancelled`. */
  status: string;
  /** Games counted so far. */
  played: number;
  /** Games in all. */
  games: number;
  /** Seats in each game. */
  players: number;
  /** Of each game. */
  mode: string;
  /** In solo. */
  difficulty: string | null;
  rules: Rules;
  /** The clock of outside bots. */
  turn_seconds: number | null;
  clock: Clock | null;
  /** When it was made. RFC 3339, in UTC. */
  created_at: string;
  /** As given at creation. Each of its games has them too. */
  tags: { [key: string]: string };
  /** Best first. */
  standings: Standing[];
}

export interface CreatedTournament {
  tournament: Tournament;
  /** Cancels the tournament. */
  owner_token: string;
  /** Indexed like `bots`; null for built-in ones. */
  entrant_tokens: (string | null)[];
}

export interface PendingGame {
  legal_actions?: LegalActions;
  you?: You;
  /** A game in which the entrant is to act. */
  game_id: string;
  /** Its seat there. */
  seat: number;
  game?: Game;
}

export interface Pending {
  /** The nearest deadline first. */
  pending: PendingGame[];
  /** The tournament's. Stop asking at `finished` or `cancelled`. */
  status: string;
}

export interface NewLeague {
  /** By default it follows from the number of seats. */
  mode?: ModeName | null;
  /** `standard` by default. */
  preset?: Preset;
  /** Options to set on top of the preset. */
  rules?: RuleChanges;
  /** Shown to everyone. */
  name: string;
  /** Seats in each game; by default 2, or 5 in Line Clear. */
  players?: number;
  /** Built-in entrants, which are always online. */
  bots?: BotName[];
  /** `public` by default, which is listed. Only a `private` league needs the invite token. */
  visibility?: Visibility;
  /** The time for a turn; 30 by default, unless there is a `clock`. */
  turn_seconds?: number | null;
  clock?: Clock | null;
  /** Up to 32 pairs of short strings, such as an event's name or a date. */
  tags?: { [key: string]: string };
}

export interface LeagueStanding {
  /** Its number, in the order of entering. */
  entry: number;
  /** The player's name; null for a built-in bot. */
  player: string | null;
  /** The built-in bot; null for a player. */
  bot: string | null;
  /** As the player gave it. */
  version: string | null;
  /** It gets no more games. */
  retired: boolean;
  /** It has not retired, and its player is online. */
  online: boolean;
  /** Games counted so far. */
  games: number;
  /** A shared win is split. */
  wins: number;
  /** Games that it left before it had finished a turn. They count for nobody. */
  no_shows: number;
  /** On the Elo scale, around 0. It follows the games after a moment. */
  rating: number;
  /** The 95% interval. */
  rating_low: number;
  /** The 95% interval. */
  rating_high: number;
}

export interface League {
  /** Unguessable: whoever has it may read and enter a league that is not private. */
  id: string;
  /** Plain text. */
  name: string;
  /** `running` or `cancelled`. */
  status: string;
  /** `public`, `unlisted` or `private`. */
  visibility: string;
  /** How many have not retired. */
  entries: number;
  /** Games counted so far. */
  played: number;
  /** Seats in each game. */
  players: number;
  /** Of each game. */
  mode: string;
  rules: Rules;
  /** The time for a turn. */
  turn_seconds: number | null;
  clock: Clock | null;
  /** When it was made. RFC 3339, in UTC. */
  created_at: string;
  /** As given at creation. Each of its games has them too. */
  tags: { [key: string]: string };
  /** Best first. */
  standings: LeagueStanding[];
}

export interface CreatedLeague {
  league: League;
  /** Cancels the league, and retires any entry. */
  owner_token: string;
  /** Reads a private league and its games, and lets a player enter it. */
  invite_token: string;
}

export interface LeagueSummary {
  /** Unguessable: whoever has it may read and enter a league that is not private. */
  id: string;
  /** Plain text. */
  name: string;
  /** `running` or `cancelled`. */
  status: string;
  /** `public`, `unlisted` or `private`. */
  visibility: string;
  /** How many have not retired. */
  entries: number;
  /** Games counted so far. */
  played: number;
  /** Seats in each game. */
  players: number;
  /** Of each game. */
  mode: string;
  rules: Rules;
  /** The time for a turn. */
  turn_seconds: number | null;
  clock: Clock | null;
  /** When it was made. RFC 3339, in UTC. */
  created_at: string;
  /** As given at creation. Each of its games has them too. */
  tags: { [key: string]: string };
}

export interface LeagueList {
  /** Newest first. */
  leagues: LeagueSummary[];
  /** Gives the next page; null on the last. */
  next_cursor: string | null;
}

export interface NewLeagueEntry {
  /** Each version has its own row and rating. A new one retires the player's last. */
  version?: string | null;
  /** How many games it is given at once; 1 by default. */
  games_at_once?: number;
  /** For a player's first entry in a private league. */
  invite_token?: string;
}

export interface LeagueEntry {
  /** Its number in the standings. */
  entry: number;
  /** The player's name. */
  player: string;
  /** As given. */
  version: string | null;
  /** How many games it is given at once. */
  games_at_once: number;
}

export interface RatingPoint {
  /** How many games the league had counted. */
  played: number;
  /** How many of them the entry had played. */
  games: number;
  /** The entry's rating then. */
  rating: number;
}

export interface RatingHistory {
  /** Its number in the standings. */
  entry: number;
  /** Oldest first, further apart as the entry ages. The last is the present. */
  points: RatingPoint[];
}

export interface LeagueHistory {
  /** For each entry that has a rating. */
  histories: RatingHistory[];
}

export interface Shape {
  /** Its name in actions. */
  id: string;
  /** Its number of cells. */
  level: number;
  /** Its first orientation. Each is [row, column], from the top left. */
  cells: number[][];
  /** Every way to turn and flip it, moved to the top left. */
  orientations: number[][][];
}

export interface Card {
  /** Its name in games and actions. */
  id: string;
  /** `white` or `black`. */
  color: string;
  /** For completing it. */
  points: number;
  /** The shape that completing it earns. */
  reward: string;
  /** Five rows, where `.` is the recess. */
  grid: string[];
  /** The cells to cover. Each is [row, column], from the top left. */
  recess: number[][];
}

export interface Mode {
  /** The value of `mode`. */
  name: string;
  /** For people. */
  description: string;
  /** The fewest seats. */
  min_seats: number;
  /** The most seats. */
  max_seats: number;
  /** The values of `difficulty`, the default first. */
  difficulties: string[];
}

/** Enough to draw a field of a form. */
export interface Option {
  /** Its key in `rules`. */
  name: string;
  /** A label. */
  title: string;
  /** For people. */
  description: string;
  /** `boolean`, `integer` or `choice`. */
  type: string;
  /** For a choice. */
  choices: string[];
  /** For an integer. */
  minimum: number | null;
  /** For an integer. */
  maximum: number | null;
  /** It may be null. */
  nullable: boolean;
  /** In the standard preset. */
  default: boolean | number | string | null;
}

export interface BuiltInBot {
  /** The value of a seat's `bot`. */
  name: string;
  /** False if it needs an optional package that the server lacks. */
  available: boolean;
  /** For people. */
  description: string;
}

/** The most that the server takes of each. Those of one client are null where they are off. */
export interface Limits {
  seats: number;
  batch_actions: number;
  unfinished_puzzles: number;
  body_bytes: number;
  nesting_depth: number;
  name_length: number;
  seed_length: number;
  idempotency_key_length: number;
  turn_seconds: number;
  increment_seconds: number;
  first_turn_seconds: number;
  expiry_seconds: number;
  events_for_undo: number;
  record_bytes: number;
  record_actions: number;
  wait_seconds: number;
  events_per_page: number;
  event_page_bytes: number;
  games_per_page: number;
  tournament_games: number;
  tournament_entrants: number;
  tournament_games_at_once: number;
  review_actions: number;
  tags: number;
  tag_value_length: number;
  comment_length: number;
  tokens_per_player: number;
  explored_actions: number;
  blocks_per_player: number;
  open_invitations: number;
  feed_events: number;
  seeks_per_player: number;
  league_entries: number;
  league_rows: number;
  league_games_at_once: number;
  entry_games_at_once: number;
  leagues_per_hour: number | null;
  players_per_hour: number | null;
  invitations_per_hour: number | null;
  requests_at_once: number | null;
  streams_per_client: number | null;
  games_per_hour: number | null;
  stored_bytes_per_hour: number | null;
  work_milliseconds: number | null;
  requests: number | null;
  requests_window_seconds: number | null;
}

export interface Catalog {
  /** By name, from the smallest. */
  shapes: { [key: string]: Shape };
  /** Every card. B21 to B24 are second copies, for six players. */
  puzzles: Card[];
  /** The ways to play. */
  modes: Mode[];
  /** The options that each preset sets. */
  presets: { [key: string]: Rules };
  /** What `rules` takes. */
  options: Option[];
  /** From the weakest. */
  bots: BuiltInBot[];
  /** The server offers reviews and hints. */
  analysis: boolean;
  /** Anyone may create a player. */
  sign_up: boolean;
  limits: Limits;
}

export interface Health {
  /** `ok`. */
  status: string;
}

export type GameStatus =
  | "waiting"
  | "active"
  | "finished";

export type BotName =
  | "random"
  | "novice"
  | "greedy"
  | "expert"
  | "champion";

export type Include =
  | "legal_actions"
  | "you"
  | "legal_actions,you"
  | "you,legal_actions";

export type RecordFormat =
  | "json"
  | "text";

export type PictureFormat =
  | "svg"
  | "png"
  | "gif";

export type ImportVisibility =
  | "unlisted"
  | "private";

export type PlayerInclude =
  | "playing";

export type Color =
  | "white"
  | "black";

export type ShapeName =
  | "1"
  | "2"
  | "3I"
  | "3L"
  | "4I"
  | "4O"
  | "4L"
  | "4S"
  | "4T";

export type UpgradeRule =
  | "any_lower"
  | "adjacent"
  | "same_or_next"
  | "next";

export type RefillRule =
  | "immediate"
  | "end_of_turn"
  | "end_of_round";

export type FinishingTouchesRule =
  | "supply"
  | "reserve"
  | "none";

export type ModeName =
  | "turns"
  | "solo"
  | "line_clear";

export type Difficulty =
  | "normal"
  | "hard"
  | "unbeatable";

export type Preset =
  | "standard"
  | "first_edition"
  | "quick";

export type UndoPolicy =
  | "off"
  | "consent"
  | "free";

export type Visibility =
  | "unlisted"
  | "public"
  | "private";

export type Scope =
  | "read"
  | "play"
  | "account";

/** Later releases may add codes. */
export type ErrorCode =
  | "malformed_json"
  | "unauthorized"
  | "forbidden"
  | "insufficient_scope"
  | "banned"
  | "blocked"
  | "sign_up_closed"
  | "rating_out_of_range"
  | "too_many_no_shows"
  | "not_found"
  | "method_not_allowed"
  | "not_your_turn"
  | "game_not_started"
  | "game_over"
  | "wrong_phase"
  | "undo_not_allowed"
  | "nothing_to_undo"
  | "nothing_to_redo"
  | "no_undo_request"
  | "seat_taken"
  | "seat_open"
  | "game_started"
  | "game_not_over"
  | "no_invitation"
  | "seek_closed"
  | "league_cancelled"
  | "name_taken"
  | "limit_reached"
  | "stale_version"
  | "too_large"
  | "unsupported_media_type"
  | "invalid_request"
  | "idempotency_key_reused"
  | "invalid_record"
  | "action_not_allowed"
  | "puzzle_not_available"
  | "puzzle_not_yours"
  | "too_many_puzzles"
  | "black_limit"
  | "deck_empty"
  | "invalid_order"
  | "piece_not_in_supply"
  | "piece_not_in_reserve"
  | "invalid_upgrade"
  | "shape_mismatch"
  | "outside_recess"
  | "cell_occupied"
  | "master_already_used"
  | "master_same_puzzle"
  | "invalid_reward"
  | "rate_limited"
  | "internal_error"
  | "not_installed"
  | "unavailable";

/** The query and the headers of `createGame`. */
export interface CreateGameOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `listGames`. */
export interface ListGamesOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** Items on a page. */
  limit?: number;
  /** Only games in this state. */
  status?: GameStatus;
  /** Only games with this tag, given as `NAME` or `NAME=VALUE`. */
  tag?: string;
  /** Only games that this built-in bot plays. */
  bot?: BotName;
}

/** The query and the headers of `getGame`. */
export interface GetGameOptions {
  /** Add the seat's `legal_actions` to the response, or `you`, or both. Each saves a request. */
  include?: Include;
  /** A version or revision. If the game is still at it, the answer is null. */
  ifNoneMatch?: number | string;
}

/** The query and the headers of `deleteGame`. */
export interface DeleteGameOptions {
  /** A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised. */
  ifMatch?: number | string;
}

/** The query and the headers of `getWatchToken`. */
export interface GetWatchTokenOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `getGameTokens`. */
export interface GetGameTokensOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `joinGame`. */
export interface JoinGameOptions {
  /** A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised. */
  ifMatch?: number | string;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `leaveGame`. */
export interface LeaveGameOptions {
  /** A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised. */
  ifMatch?: number | string;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `declineInvitation`. */
export interface DeclineInvitationOptions {
  /** A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised. */
  ifMatch?: number | string;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `rematch`. */
export interface RematchOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `declineRematch`. */
export interface DeclineRematchOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `getLegalActions`. */
export interface GetLegalActionsOptions {
  /** By default the token's seat, or else the first to act. */
  seat?: number;
}

/** The query and the headers of `getText`. */
export interface GetTextOptions {
  /** By default the token's seat, or else the first to act. */
  seat?: number;
}

/** The query and the headers of `act`. */
export interface ActOptions {
  /** Add the seat's `legal_actions` to the response, or `you`, or both. Each saves a request. */
  include?: Include;
  /** A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised. */
  ifMatch?: number | string;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `resign`. */
export interface ResignOptions {
  /** A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised. */
  ifMatch?: number | string;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `getEvents`. */
export interface GetEventsOptions {
  /** The last version that the client has. */
  after?: number;
  /**
   * In place of `after`: the revision of the last event that the client has, or `0`. It is the event's version, a
   * dot, and the digits of its `at`. With it, the client is told if a failover lost that event.
   */
  revision?: string;
  /** Seconds to hold the request while there is nothing to tell. */
  wait?: number;
  /** Events on a page. */
  limit?: number;
}

/** The query and the headers of `streamEvents`. */
export interface StreamEventsOptions {
  /** The last version that the client has. */
  after?: number;
  /**
   * In place of `after`: the revision of the last event that the client has, or `0`. It is the event's version, a
   * dot, and the digits of its `at`. With it, the client is told if a failover lost that event.
   */
  revision?: string;
  /** Resume after the message with this id. It overrides the query. For example `9`. */
  lastEventId?: number | string;
}

/** The query and the headers of `undo`. */
export interface UndoOptions {
  /** A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised. */
  ifMatch?: number | string;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `acceptUndo`. */
export interface AcceptUndoOptions {
  /** A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised. */
  ifMatch?: number | string;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `declineUndo`. */
export interface DeclineUndoOptions {
  /** A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised. */
  ifMatch?: number | string;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `redo`. */
export interface RedoOptions {
  /** A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised. */
  ifMatch?: number | string;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `getRecord`. */
export interface GetRecordOptions {
  /** `json` by default; `text` is the notation. */
  format?: RecordFormat;
  /** Add the tags `date` and `game`. */
  details?: boolean;
}

/** The query and the headers of `getPicture`. */
export interface GetPictureOptions {
  /** By default the last. A GIF shows the game up to it. */
  ply?: number;
  /** `svg` by default. */
  format?: PictureFormat;
  /** A version or revision. If the game is still at it, the answer is null. */
  ifNoneMatch?: number | string;
}

/** The query and the headers of `splitRecords`. */
export interface SplitRecordsOptions {
  /** For text from within a file: the number of its first line. */
  first_line?: number;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `convertRecord`. */
export interface ConvertRecordOptions {
  /** `json` by default; `text` is the notation. */
  format?: RecordFormat;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `drawRecord`. */
export interface DrawRecordOptions {
  /** By default the last. A GIF shows the game up to it. */
  ply?: number;
  /** `svg` by default. */
  format?: PictureFormat;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `importRecord`. */
export interface ImportRecordOptions {
  /** For text from within a file: the number of its first line. */
  first_line?: number;
  /** `unlisted` by default. An import is never listed. */
  visibility?: ImportVisibility;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `forkGame`. */
export interface ForkGameOptions {
  /** A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised. */
  ifMatch?: number | string;
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `requestAnalysis`. */
export interface RequestAnalysisOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `getAnalysis`. */
export interface GetAnalysisOptions {
  /** Seconds to hold the request while there is nothing to tell. */
  wait?: number;
  /** Wait only until the review has more turns than this, to show progress. By default, until it has finished. */
  after?: number;
}

/** The query and the headers of `explore`. */
export interface ExploreOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `getHint`. */
export interface GetHintOptions {
  /** By default the token's seat, or else the first to act. */
  seat?: number;
}

/** The query and the headers of `createPlayer`. */
export interface CreatePlayerOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `getPlayer`. */
export interface GetPlayerOptions {
  /** Add `playing` to the response. */
  include?: PlayerInclude;
}

/** The query and the headers of `listPlayerGames`. */
export interface ListPlayerGamesOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** Items on a page. */
  limit?: number;
  /** Only games in this state. */
  status?: GameStatus;
}

/** The query and the headers of `getPlayerRecords`. */
export interface GetPlayerRecordsOptions {
  /** Only the games created at or after this date or time, in UTC unless it says. */
  since?: string;
}

/** The query and the headers of `listLeaderboard`. */
export interface ListLeaderboardOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** Items on a page. */
  limit?: number;
  /** `false` leaves out the players whose ratings are provisional. */
  provisional?: boolean;
}

/** The query and the headers of `createToken`. */
export interface CreateTokenOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `listMyBlocks`. */
export interface ListMyBlocksOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** Items on a page. */
  limit?: number;
}

/** The query and the headers of `listMyGames`. */
export interface ListMyGamesOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** Items on a page. */
  limit?: number;
  /** Only games in this state. */
  status?: GameStatus;
  /** Only the games in which the player is to act, or only the others. */
  to_act?: boolean;
  /** Only the games in which an undo request waits for the player's answer, or only the others. */
  asked_to_undo?: boolean;
  /** Only the games with this player or built-in bot. */
  opponent?: string;
}

/** The query and the headers of `getMyRecords`. */
export interface GetMyRecordsOptions {
  /** Only the games created at or after this date or time, in UTC unless it says. */
  since?: string;
}

/** The query and the headers of `getMyEvents`. */
export interface GetMyEventsOptions {
  /** The last version that the client has. */
  after?: number;
  /**
   * In place of `after`: the revision of the last event that the client has, or `0`. It is the event's version, a
   * dot, and the digits of its `at`. With it, the client is told if a failover lost that event.
   */
  revision?: string;
  /** Seconds to hold the request while there is nothing to tell. */
  wait?: number;
  /** Events on a page. */
  limit?: number;
}

/** The query and the headers of `streamMyEvents`. */
export interface StreamMyEventsOptions {
  /** The last version that the client has. */
  after?: number;
  /**
   * In place of `after`: the revision of the last event that the client has, or `0`. It is the event's version, a
   * dot, and the digits of its `at`. With it, the client is told if a failover lost that event.
   */
  revision?: string;
  /** Resume after the message with this id. It overrides the query. For example `9`. */
  lastEventId?: number | string;
}

/** The query and the headers of `createSeek`. */
export interface CreateSeekOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `listSeeks`. */
export interface ListSeeksOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** Items on a page. */
  limit?: number;
}

/** The query and the headers of `getSeek`. */
export interface GetSeekOptions {
  /** Seconds to hold the request while there is nothing to tell. */
  wait?: number;
}

/** The query and the headers of `acceptSeek`. */
export interface AcceptSeekOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `createTournament`. */
export interface CreateTournamentOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `listTournamentGames`. */
export interface ListTournamentGamesOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** Items on a page. */
  limit?: number;
  /** Only games in this state. */
  status?: GameStatus;
}

/** The query and the headers of `getPendingGames`. */
export interface GetPendingGamesOptions {
  /** Add the seat's `legal_actions` to the response, or `you`, or both. Each saves a request. */
  include?: Include;
  /** Seconds to hold the request while there is nothing to tell. */
  wait?: number;
  /** How many games the entrant plays at once, from now on. At first it is 1. */
  games_at_once?: number;
}

/** The query and the headers of `createLeague`. */
export interface CreateLeagueOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `listLeagues`. */
export interface ListLeaguesOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** Items on a page. */
  limit?: number;
}

/** The query and the headers of `getLeagueTokens`. */
export interface GetLeagueTokensOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `enterLeague`. */
export interface EnterLeagueOptions {
  /** By default a new one, kept over this call's retries. */
  idempotencyKey?: string;
}

/** The query and the headers of `listLeagueGames`. */
export interface ListLeagueGamesOptions {
  /** The `next_cursor` of the page before. */
  cursor?: string;
  /** Items on a page. */
  limit?: number;
  /** Only games in this state. */
  status?: GameStatus;
}
