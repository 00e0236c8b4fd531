// Short names for the types that `npm run types` generates from openapi.json. The browser never loads this file.
import type { components, paths as documented } from "projectl-api";

type Content<Body> = { content: { "application/json": Body } };
/** The document leaves out OAuth's routes. */
type paths = documented & {
  "/oauth/authorize": Record<Exclude<Method, "post">, undefined> & {
    post: {
      parameters: { query: Record<string, string> };
      requestBody: Content<{ allow: boolean }>;
      responses: { 200: Content<{ redirect_to: string }> };
    };
  };
};
type Schemas = components["schemas"];
type Json<Message> = Message extends { content: { "application/json": infer Body } } ? Body : never;
type Success<Responses> = Responses[keyof Responses & (200 | 201 | 202)];

declare global {
  type Action = Schemas["Action"];
  type Bank = Schemas["Bank"];
  type Block = Schemas["Block"];
  type Card = Schemas["Card"];
  type Catalog = Schemas["Catalog"];
  type Clock = Schemas["Clock"];
  type CreatedGame = Schemas["CreatedGame"];
  type CreatedLeague = Schemas["CreatedLeague"];
  type Effect = Schemas["Effect"];
  type FeedEvent = Schemas["FeedEvent"];
  type Game = Schemas["Game"];
  type GameEvent = Schemas["Event"];
  type Join = Schemas["Join"];
  type League = Schemas["League"];
  type LeagueStanding = Schemas["LeagueStanding"];
  type LeagueSummary = Schemas["LeagueSummary"];
  type LegalActions = Schemas["LegalActions"];
  type NewGame = Schemas["NewGame"];
  type NewLeague = Schemas["NewLeague"];
  type NewSeek = Schemas["NewSeek"];
  type NewTournament = Schemas["NewTournament"];
  type PlacedPiece = Schemas["PlacedPiece"];
  type Placement = Schemas["Placement"];
  type PlayedAction = Schemas["PlayedAction"];
  type Player = Schemas["Player"];
  type PlayerProfile = Schemas["PlayerProfile"];
  type Problem = Schemas["Problem"];
  type Puzzle = Schemas["Puzzle"];
  type RatingHistory = Schemas["RatingHistory"];
  type Result = Schemas["Result"];
  type Review = Schemas["Review"];
  type RuleOption = Schemas["Option"];
  type SeatChoice = Schemas["SeatChoice"];
  type Seek = Schemas["Seek"];
  type Standing = Schemas["Standing"];
  type Token = Schemas["Token"];
  type Tournament = Schemas["Tournament"];
  type TurnReview = Schemas["TurnReview"];
  type Shape = Placement["piece"];
  type TimeControl = { clock?: Clock | null; turn_seconds?: number | null };
  type Cell = number[];
  /** The response to a request that changes a game. */
  type GameChange = { game: Game; events?: GameEvent[]; legal_actions?: LegalActions };

  type Path = keyof paths;
  type Method = "get" | "post" | "put" | "delete";
  /** The paths that take this method. */
  type PathFor<M extends Method> = { [P in Path]: paths[P][M] extends { responses: object } ? P : never }[Path];
  type ResponseBody<M extends Method, P extends Path> = paths[P][M] extends { responses: infer R }
    ? Json<Success<R>>
    : never;
  type RequestParts<M extends Method, P extends Path> = {
    path?: paths[P][M] extends { parameters: { path?: infer Names } } ? Names : never;
    query?: paths[P][M] extends { parameters: { query?: infer Names } } ? Names : never;
    body?: paths[P][M] extends { requestBody?: infer Body } ? Json<Body> | Blob : never;
    token?: string;
    headers?: Record<string, string>;
    signal?: AbortSignal;
    timeoutMs?: number;
    /** It outlives the page. */
    keepalive?: boolean;
    /** No retries: the caller asks again by itself. */
    noRetry?: boolean;
    /** Nobody waits for it: no retries, and no sign of progress. */
    background?: boolean;
  };

  /** A description of an element: see ui/dom.js. */
  type VNode = { tag: string; props: Props; children: Child[] };
  type Child = VNode | string | number | false | null | undefined | Child[];
  type Props = { [handler: `on${string}`]: (event: any) => unknown } & Record<string, unknown>;

  /** What the address names. The signal aborts when the visitor leaves it. */
  type Route = { id: string; query: URLSearchParams; signal: AbortSignal };
  type Page = {
    title: string;
    body: Child;
    status?: Child;
    tools?: Child;
    /** A screen that shows a live game names it, and says in its own title whether that game waits. */
    gameId?: string;
    /** It shows the player's search and waiting games by itself. */
    hasOwnCalls?: boolean;
  };
  /** Loads what a route needs, and gives the function that draws it. */
  type ScreenLoader = (route: Route) => Promise<() => Page>;

  function SwaggerUIBundle(options: object): unknown;
}
