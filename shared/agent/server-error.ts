import { AppError } from "../base/errors.ts";

/**
 * A failure that a model's server explained. Its words can repeat the request, so they are kept in a private field,
 * which neither JSON nor `inspect` shows. Only a caller whose request held no student content may read them.
 */
export class ServerError extends AppError {
  readonly #words: unknown;

  constructor({ code, message, retryAfterMs, summary }: AppError, words: unknown) {
    super(code, message, { retryAfterMs, summary });
    this.#words = words;
  }

  serverWords(): string | undefined {
    return typeof this.#words === "string" ? this.#words : undefined;
  }
}
