import { App, type AppProps, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import type { FunctionName } from "./bundle.ts";
import type { StackSettings } from "./settings.ts";
import { MentorDeskStack } from "./stack.ts";

/** The app's `synth` throws if cdk-nag or CDK's validator finds a problem. */
export function createApp(settings: StackSettings, bundleOf: (name: FunctionName) => string, props?: AppProps): App {
  const app = new App(props);
  new MentorDeskStack(app, settings, bundleOf);
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  return app;
}
