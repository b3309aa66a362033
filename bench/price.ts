// The one formula of every bench that gives a cost. Its unit is one plain input token, at a provider with a prompt cache.

export interface Traffic {
  /** Tokens sent for the first time. */
  readonly entered?: number;
  /** Tokens sent again, once for each request. */
  readonly resent?: number;
  /** Tokens that the model wrote. They enter the context too, with the next request. */
  readonly written?: number;
}

export const priceOf = ({ entered = 0, resent = 0, written = 0 }: Traffic): number =>
  1.25 * entered + 0.1 * resent + 5 * written;
