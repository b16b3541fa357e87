import {
  DescribeSecretCommand,
  GetSecretValueCommand,
  PutSecretValueCommand,
  SecretsManagerClient,
} from "@aws-sdk/client-secrets-manager";
import { AppError } from "../../base/errors.ts";
import { isAwsRefusal, isRegionMissing } from "../../storage/errors.ts";
import { awsClientConfig } from "./client-config.ts";
import { SECRETS, type SecretKey, URL_TAG } from "./deployment.ts";

/** A deployed stack's secrets, as its owner reaches them from a laptop. */
export type StackSecrets = {
  apiUrl: string | undefined;
  isSet(key: SecretKey): Promise<boolean>;
  store(key: SecretKey, value: string): Promise<void>;
  readApiToken(): Promise<string>;
};

/** Fails at once if there is no stack to reach, before anyone has typed a key. */
export async function openStackSecrets(abortSignal: AbortSignal): Promise<StackSecrets> {
  const client = new SecretsManagerClient(awsClientConfig());
  const fail = async (error: unknown): Promise<never> => {
    abortSignal.throwIfAborted();
    if (isRegionMissing(error)) {
      throw new AppError("invalid_setting", "No AWS region is set. Set AWS_REGION to the region of your stack.");
    }
    throw secretsError(error, await client.config.region());
  };
  const idOf = (key: SecretKey): { SecretId: string } => ({ SecretId: SECRETS[key].name });
  const describe = (key: SecretKey) => client.send(new DescribeSecretCommand(idOf(key)), { abortSignal }).catch(fail);

  return {
    apiUrl: (await describe("MENTOR_TOKEN")).Tags?.find(({ Key }) => Key === URL_TAG)?.Value,
    isSet: async (key) => Object.keys((await describe(key)).VersionIdsToStages ?? {}).length > 0,
    async store(key, SecretString) {
      await client.send(new PutSecretValueCommand({ ...idOf(key), SecretString }), { abortSignal }).catch(fail);
    },
    async readApiToken() {
      const secret = await client.send(new GetSecretValueCommand(idOf("MENTOR_TOKEN")), { abortSignal }).catch(fail);
      return secret.SecretString?.trim() ?? "";
    },
  };
}

function secretsError(error: unknown, region: string): AppError {
  if (error instanceof Error && error.name === "ResourceNotFoundException") {
    return new AppError(
      "not_configured",
      `There is no mentor-desk stack in ${region}. Run \`npx cdk deploy\` first, or set AWS_REGION to its region.`,
    );
  }
  if (isAwsRefusal(error)) {
    return new AppError(
      "not_configured",
      "Your AWS credentials are missing, expired or may not use Secrets Manager. Use those that you deployed with.",
    );
  }
  return new AppError("secrets_unavailable", `Secrets Manager in ${region} did not answer. Try again.`);
}
