import { keepPreviousData, type UseQueryResult, useMutation, useQuery, useQueryClient } from "@tanstack/preact-query";
import type { CallOptions, Errata, Input, PagedRoute, Reply, Route } from "errata/client";
import { useState } from "preact/hooks";
import { useSession } from "./session.ts";

export const PAGE_SIZE = 25;

interface ReadOptions {
  enabled?: boolean;
  /** Milliseconds between refreshes, while the tab is visible. */
  refetchInterval?: number;
  /** Goes on showing the last reply while the one for a new input loads. */
  keepPrevious?: boolean;
  /** It is read once, and no write refreshes it. */
  staleTime?: "static";
}

/** Reads a route, through a cache that every write refreshes. */
export function useRead<R extends Route>(
  route: R,
  input: Input<R>,
  options: ReadOptions = {},
): UseQueryResult<Reply<R>> {
  const { api } = useSession();
  const { keepPrevious, ...rest } = options;
  const call = api.call.bind(api) as (route: R, input: Input<R>, options: CallOptions) => Promise<Reply<R>>;
  return useQuery({
    queryKey: [route, input],
    queryFn: ({ signal }) => call(route, input, { signal }),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...rest,
  });
}

export interface Paging {
  /** How many rows the earlier pages held. */
  offset: number;
  previous?: () => void;
  next?: () => void;
}

/** Reads a list one page at a time, and starts over when its filter changes. */
export function usePaged<R extends PagedRoute>(route: R, filter: Input<R>, options?: ReadOptions) {
  const list = JSON.stringify(filter);
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  if (trail.list !== list) setTrail({ list, cursors: [] });
  const cursors = trail.list === list ? trail.cursors : [];
  const page = { ...filter, limit: PAGE_SIZE, cursor: cursors.at(-1) };
  const query = useRead(route, page, { keepPrevious: true, ...options });
  const next = !query.isPlaceholderData && (query.data as { nextCursor: string | null } | undefined)?.nextCursor;
  const paging: Paging = {
    offset: cursors.length * PAGE_SIZE,
    previous: cursors.length > 0 ? () => setTrail({ list, cursors: cursors.slice(0, -1) }) : undefined,
    next: next ? () => setTrail({ list, cursors: [...cursors, next] }) : undefined,
  };
  return { query, paging };
}

interface WriteOptions<Result> {
  onSuccess?: (result: Result) => void;
  onError?: (error: Error) => void;
  /** The write counts as pending until this route has been read again. */
  waitFor?: Route;
}

/** Makes a change, then reads again all that is on screen. A refusal does too, since it may mean that the screen is old. */
export function useWrite<Result, Given = void>(
  work: (api: Errata, given: Given) => Promise<Result>,
  { waitFor, ...callbacks }: WriteOptions<Result> = {},
) {
  const { api } = useSession();
  const cache = useQueryClient();
  return useMutation({
    mutationFn: (given: Given) => work(api, given),
    ...callbacks,
    async onSettled() {
      void cache.invalidateQueries();
      if (waitFor) await cache.refetchQueries({ queryKey: [waitFor], type: "active" }, { cancelRefetch: false });
    },
  });
}
