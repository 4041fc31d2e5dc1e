import type { z } from "zod";
import type { Operations } from "../api/catalogue.ts";

/** Another product's protocol has its own clients, errors and streams. */
type Declared = Exclude<Operations[keyof Operations], { protocol: unknown }>;

type ByRoute = { [Each in Declared as `${Uppercase<Each["method"]>} ${Each["path"]}`]: Each };

/** An operation's method and its path under `/v1`, such as `POST /corrections/:id/approve`. */
export type Route = keyof ByRoute;

/** The path's parameters, together with the body's or the query string's fields. */
export type Input<R extends Route> = z.input<ByRoute[R]["input"]>;

/** A route's fields, less those that a handle or an earlier argument gives. */
export type Rest<R extends Route, Given extends string> = Omit<Input<R>, Given>;

/** The parsed JSON. For a download, the response, whose body is still to be read. */
export type Reply<R extends Route> = ByRoute[R]["output"] extends z.ZodType ? z.output<ByRoute[R]["output"]> : Response;

/** The routes that answer a page at a time. */
export type PagedRoute = { [R in Route]: Reply<R> extends { nextCursor: string | null } ? R : never }[Route];
