import { randomBytes } from "node:crypto";
import { existsSync, renameSync } from "node:fs";
import { chmod, mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeText } from "../../shared/base/decode.ts";
import { AppError } from "../../shared/base/errors.ts";
import { fileError } from "../../shared/storage/errors.ts";
import { withLock, withStagedFile } from "../../shared/storage/safe-files.ts";

/** The token in `home`, made the first time that it is asked for. Two servers that start together get the same one. */
export async function keptToken(home: string): Promise<string> {
  const path = join(home, "token");
  try {
    if (!existsSync(path)) {
      await mkdir(home, { recursive: true, mode: 0o700 });
      await withStagedFile(path, `${randomBytes(24).toString("hex")}\n`, (staged) =>
        withLock(path, () => existsSync(path) || renameSync(staged, path)),
      );
    }
    const token = decodeText(await readFile(path)).trim();
    // A copy or an editor may have opened it to others.
    await chmod(path, 0o600);
    if (/^[!-~]+$/.test(token)) return token;
    throw new AppError("invalid_setting", `${path} does not hold a token. Delete it, and a new one is made.`);
  } catch (error) {
    throw fileError(error, home);
  }
}
