// Imported first by every test and benchmark, so that none can reach a real account.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|NOTION|AWS|MENTOR|ZOOM|FATHOM)_/.test(name)) delete process.env[name];
}

const closedPort = "http://127.0.0.1:9";

Object.assign(process.env, {
  ANTHROPIC_API_KEY: "dummy-anthropic-key",
  ANTHROPIC_BASE_URL: closedPort,
  NOTION_TOKEN: "dummy-notion-token",
  NOTION_BASE_URL: closedPort,
  AWS_ACCESS_KEY_ID: "dummy",
  AWS_SECRET_ACCESS_KEY: "dummy",
  AWS_REGION: "us-east-1",
  AWS_ENDPOINT_URL: closedPort,
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
});
