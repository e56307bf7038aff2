// The types that tie a request under /v1/leagues/ID to its answer in the API's spec.

import type { paths } from "../client/openapi.js";

/** "/seasons/{season_id}" becomes "/seasons/*". */
type Starred<Path> = Path extends `${infer Before}{${string}}${infer After}`
  ? `${Before}*${Starred<After>}`
  : Path;

type Routes = {
  [Path in keyof paths as Path extends `/v1/leagues/{league_id}${infer Rest}`
    ? Starred<Rest>
    : never]: paths[Path];
};

type JsonOf<Response> = Response extends { content: { "application/json": infer Json } }
  ? Json
  : never;

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** The route that some path segments name. An id or a number stands as "*". */
export type RouteOf<Parts> = Parts extends readonly [infer First, ...infer Rest]
  ? `/${First extends string ? (string extends First ? "*" : First) : "*"}${RouteOf<Rest>}`
  : "";

/** What a route answers when it succeeds; `unknown` for one that the spec does not have. */
export type Answer<Verb extends Method, Route> = Route extends keyof Routes
  ? Routes[Route] extends { [_ in Lowercase<Verb>]: { responses: infer Responses } }
    ? JsonOf<Responses[keyof Responses & (200 | 201 | 202)]>
    : unknown
  : unknown;
