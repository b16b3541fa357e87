import { randomBytes } from "node:crypto";
import { existsSync, renameSync } from "node:fs";
import { chmod, mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeText } from "../../shared/base/decode.ts";
import { AppError } from "../../shared/base/errors.ts";
import { fileError } from "../../shared/storage/errors.ts";
import { withLock, withStagedFile } from "../../shared/storage/safe-files.ts";

/** The token in the file `token` in `home`. Two servers that start together get the same one. */
export async function readOrCreateToken(home: string): Promise<string> {
  const path = join(home, "token");
  try {
    if (!existsSync(path)) {
      await mkdir(home, { recursive: true, mode: 0o700 });
      await withStagedFile(path, `${randomBytes(24).toString("hex")}\n`, (staged) =>
        withLock(path, () => existsSync(path) || renameSync(staged, path)),
      );
    }
    const token = decodeText(await readFile(path)).trim();
    // Copying or editing the file may have made it readable by other users.
    await chmod(path, 0o600);
    if (/^[!-~]+$/.test(token)) return token;
    throw new AppError("invalid_setting", `${path} does not hold a token. Delete it and start again to get a new one.`);
  } catch (error) {
    throw fileError(error, home);
  }
}
