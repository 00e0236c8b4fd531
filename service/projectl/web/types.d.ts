// Short names for the SDK's types, and the client's own. The browser never loads this file.
import type * as api from "./sdk/models.js";

type FieldOf<Union> = Union extends unknown ? keyof Union : never;
/** The union still narrows by `type`, but a field of any member can be read without that. */
type Open<Union, All = Union> = Union extends unknown
  ? Union & { [Field in Exclude<FieldOf<All>, keyof Union>]?: undefined }
  : never;
type ActionEvent = Omit<api.ActionEvent, "action" | "effects"> & { action: PlayedAction; effects: Effect[] };

declare global {
  type Action = api.Action;
  type Bank = api.Bank;
  type Block = api.Block;
  type Card = api.Card;
  type Catalog = api.Catalog;
  type Clock = api.Clock;
  type CreatedGame = api.CreatedGame;
  type CreatedLeague = api.CreatedLeague;
  type Effect = Open<api.Effect>;
  type Explored = api.Explored;
  type FeedEvent = api.FeedEvent;
  type Game = api.Game;
  type GameEvent = Open<Exclude<api.Event, api.ActionEvent> | ActionEvent>;
  type Join = api.Join;
  type League = api.League;
  type LeagueStanding = api.LeagueStanding;
  type LeagueSummary = api.LeagueSummary;
  type LegalActions = api.LegalActions;
  type ListedRecord = api.ListedRecord;
  type NewGame = api.NewGame;
  type NewLeague = api.NewLeague;
  type NewSeek = api.NewSeek;
  type NewTournament = api.NewTournament;
  type PlacedPiece = api.PlacedPiece;
  type Placement = api.Placement;
  type PlayedAction = Open<api.PlayedAction>;
  type Player = api.Player;
  type PlayerProfile = api.PlayerProfile;
  type Problem = api.Problem;
  type Puzzle = api.Puzzle;
  type RatingHistory = api.RatingHistory;
  type Result = api.Result;
  type Review = api.Review;
  type RuleOption = api.Option;
  type SeatChoice = api.SeatChoice;
  type Seek = api.Seek;
  type Standing = api.Standing;
  type Token = api.Token;
  type Tournament = api.Tournament;
  type TurnReview = api.TurnReview;
  type Shape = Placement["piece"];
  type TimeControl = { clock?: Clock | null; turn_seconds?: number | null };
  type Cell = number[];
  /** The response to a request that changes a game. */
  type GameChange = { game: Game; events?: GameEvent[]; legal_actions?: LegalActions };

  /** Where things are drawn: see ui/render.js. */
  type Root = Document | ShadowRoot;
  /** A description of an element: see ui/dom.js. */
  type VNode = { tag: string; props: Props; children: Child[] };
  type Child = VNode | string | number | false | null | undefined | Child[];
  type Props = { [handler: `on${string}`]: (event: any) => unknown } & Record<string, unknown>;

  /** What the address names. The signal aborts when the visitor leaves it. */
  type Route = { id: string; query: URLSearchParams; signal: AbortSignal; reopen: () => void };
  type Page = {
    title: string;
    body: Child;
    status?: Child;
    tools?: Child;
    /** A screen that shows a live game names it, and says in its own title whether that game waits. */
    gameId?: string;
    /** It shows the player's search and the reminder of the key by itself. */
    hasOwnCalls?: boolean;
  };
  /** Loads what a route needs, and gives the function that draws it. */
  type ScreenLoader = (route: Route) => Promise<() => Page>;

  function SwaggerUIBundle(options: object): unknown;
}
