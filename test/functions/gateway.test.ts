import { expect, it, vi } from "vitest";
import { answerGateway } from "../../functions/common/gateway.ts";
import { gatewayEvent } from "../support/aws-events.ts";

vi.mock("../../functions/common/log.ts", () => ({ log: () => {} }));

it("refuses an answer that Lambda could not send once its quotes are escaped", async () => {
  const event = await gatewayEvent(new Request("https://api.example.test/v1/students/export"));
  const answer = (text) => answerGateway(event, async () => ({ fetch: () => new Response(text) }));
  expect((await answer("x".repeat(4_000_000))).statusCode).toBe(200);
  const refused = await answer('"'.repeat(4_000_000));
  expect([refused.statusCode, JSON.parse(refused.body).error.code]).toEqual([413, "too_large"]);
});
