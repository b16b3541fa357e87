import { RemovalPolicy, Validations } from "aws-cdk-lib";
import { CfnSecret, type CfnSecretProps } from "aws-cdk-lib/aws-secretsmanager";
import type { Construct } from "constructs";
import { SECRETS, type SecretKey, URL_TAG } from "../../shared/wiring/aws/deployment.ts";

/** All but the API token are created empty, which needs `CfnSecret`, so a deployment cannot overwrite them. */
export function createSecrets(scope: Construct, apiUrl: string): Record<SecretKey, CfnSecret> {
  function create(id: string, key: SecretKey, whyNotRotated: string, props: CfnSecretProps = {}): CfnSecret {
    const { name, label } = SECRETS[key];
    const secret = new CfnSecret(scope, id, { name, description: `The ${label}. Set with: mentor secrets`, ...props });
    secret.applyRemovalPolicy(RemovalPolicy.DESTROY);
    Validations.of(secret).acknowledge({ id: "AwsSolutions-SMG4", reason: whyNotRotated });
    return secret;
  }

  return {
    ANTHROPIC_API_KEY: create("AnthropicKey", "ANTHROPIC_API_KEY", "Anthropic issues the key; AWS cannot rotate it."),
    NOTION_TOKEN: create("NotionToken", "NOTION_TOKEN", "Notion issues the token; AWS cannot rotate it."),
    MENTOR_CALENDAR: create("Calendar", "MENTOR_CALENDAR", "The calendar's provider issues it; AWS cannot rotate it."),
    MENTOR_UPLOAD_TOKEN: create("UploadToken", "MENTOR_UPLOAD_TOKEN", "Rotation would break saved shortcuts."),
    MENTOR_NOTIFY_URL: create("NotifyUrl", "MENTOR_NOTIFY_URL", "The mentor's phone subscribes to this address."),
    ZOOM_WEBHOOK_SECRET: create("ZoomSecret", "ZOOM_WEBHOOK_SECRET", "Zoom issues it; AWS cannot rotate it."),
    FATHOM_WEBHOOK_SECRET: create("FathomSecret", "FATHOM_WEBHOOK_SECRET", "Fathom issues it; AWS cannot rotate it."),
    MENTOR_TOKEN: create(
      "ApiToken",
      "MENTOR_TOKEN",
      "Automatic rotation would break the mentor's saved shortcuts. `mentor secrets --new-token` rotates it on request.",
      {
        generateSecretString: { passwordLength: 43, excludePunctuation: true },
        tags: [{ key: URL_TAG, value: apiUrl }],
      },
    ),
  };
}
