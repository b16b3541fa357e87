import { type Command, Option } from "commander";
import { addCommand, type Dispatch } from "./add-command.ts";

export function defineAssistants(program: Command, dispatch: Dispatch): void {
  addCommand(
    program,
    "mcp",
    "let an assistant read the records and start drafts, over MCP",
    "mcp",
    "mcp --url http://127.0.0.1:9000",
  )
    .option("--url <address>", "the web page's address, for links to runs (default: http://127.0.0.1:8787)")
    .addOption(new Option("--work <run>", "work this run and exit; the server starts it").hideHelp())
    .action((given) =>
      dispatch(async (context) =>
        (await import("../commands/mcp.ts")).mcpCommand(context, { ...given, version: program.version() ?? "" }),
      ),
    );
}
