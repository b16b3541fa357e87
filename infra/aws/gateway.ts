import { Validations } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import { HttpApi, HttpRoute, type HttpRouteKey, LogGroupLogDestination } from "aws-cdk-lib/aws-apigatewayv2";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import { Construct } from "constructs";
import { STACK_NAME } from "../../shared/wiring/aws/deployment.ts";
import { type AppFunction, createLogGroup } from "./app-function.ts";

/** Logs the route's template and not the path. No IP address, header or error text is logged. */
const ACCESS_LOG = {
  requestId: "$context.requestId",
  time: "$context.requestTimeEpoch",
  route: "$context.routeKey",
  status: "$context.status",
  durationMs: "$context.responseLatency",
};

export class Gateway extends Construct {
  readonly api: HttpApi;

  constructor(scope: Construct, id: string) {
    super(scope, id);
    this.api = new HttpApi(this, "Api", { apiName: STACK_NAME, createDefaultStage: false });
    this.api.addStage("Stage", {
      stageName: "$default",
      autoDeploy: true,
      throttle: { rateLimit: 5, burstLimit: 30 },
      accessLogSettings: {
        destination: new LogGroupLogDestination(createLogGroup(this, "Logs")),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
      },
    });
  }

  route(routeKey: HttpRouteKey, target: AppFunction, id: string = target.node.id): void {
    const integration = new HttpLambdaIntegration("Integration", target.lambda);
    const route = new HttpRoute(this, id, { httpApi: this.api, routeKey, integration });
    Validations.of(route).acknowledge({
      id: "AwsSolutions-APIG4",
      reason:
        "The function checks the token or the signature before any work. An authorizer cannot see the token in a plain form's body.",
    });
  }
}
