import { GetSecretValueCommand, type SecretsManagerClient } from "@aws-sdk/client-secrets-manager";
import { type Clock, MINUTE } from "../../base/clock.ts";
import { AppError } from "../../base/errors.ts";
import { isAwsRefusal } from "../../storage/errors.ts";
import { type OptionalSecret, readOptionalSecret } from "../optional-secrets.ts";
import { SECRETS, type SecretKey, stackVariable } from "./deployment.ts";

/** A changed key takes effect within this time, with no deployment. */
const CACHED_MS = 5 * MINUTE;

/** Reads each secret when it is first needed. A failure is not cached, so a key works as soon as it is stored. */
export function cachedSecrets(client: SecretsManagerClient, clock: Clock): (key: SecretKey) => Promise<string> {
  const cache = new Map<SecretKey, { value: string; readAt: number }>();

  return async (key) => {
    const cached = cache.get(key);
    if (cached && clock.now() - cached.readAt < CACHED_MS) return cached.value;
    const value = await readSecret(client, stackVariable(SECRETS[key].variable), SECRETS[key].label);
    if (!value) {
      const remedy = key === "MENTOR_TOKEN" ? "mentor secrets --new-token" : "mentor secrets";
      throw new AppError(
        "not_configured",
        `The stack has no ${SECRETS[key].label} yet. Run \`${remedy}\` to store one.`,
      );
    }
    cache.set(key, { value, readAt: clock.now() });
    return value;
  };
}

/** An optional secret is mostly unset, so that is cached too, though for less long. */
const UNSET_CACHED_MS = MINUTE;

/** For the secret of a part that is off until it is set. Undefined if it is not. */
export function optionalSecrets(
  client: SecretsManagerClient,
  clock: Clock,
): (key: SecretKey) => Promise<string | undefined> {
  const cache = new Map<SecretKey, { value?: string; until: number }>();

  return async (key) => {
    const cached = cache.get(key);
    if (cached && clock.now() < cached.until) return cached.value;
    const arn = process.env[SECRETS[key].variable];
    const value = (arn && (await readSecret(client, arn, SECRETS[key].label))) || undefined;
    cache.set(key, { value, until: clock.now() + (value ? CACHED_MS : UNSET_CACHED_MS) });
    return value;
  };
}

/** Reads them by the same rules as a laptop's settings, since the AWS console lets any value be stored. */
export const checkedSecrets =
  (read: ReturnType<typeof optionalSecrets>) =>
  async (key: OptionalSecret): Promise<string | undefined> => {
    const value = await read(key);
    return readOptionalSecret(key, value ? { value, place: `The stack's ${key}` } : undefined);
  };

/** Empty for a secret that has no value yet, which Secrets Manager reports as not found. */
async function readSecret(client: SecretsManagerClient, arn: string, label: string): Promise<string> {
  try {
    return (await client.send(new GetSecretValueCommand({ SecretId: arn }))).SecretString?.trim() ?? "";
  } catch (error) {
    if (error instanceof Error && error.name === "ResourceNotFoundException") return "";
    if (isAwsRefusal(error)) {
      throw new AppError("not_configured", `This function may not read the ${label}. Run \`npx cdk deploy\` again.`);
    }
    throw new AppError("secrets_unavailable", `Secrets Manager did not give the ${label}. Try again.`);
  }
}
