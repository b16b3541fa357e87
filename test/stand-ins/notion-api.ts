import type { Piece } from "./notion-blocks.ts";
import { checkBlockUpdate, checkedBlocks, checkedTitle, demand, Refusal } from "./notion-limits.ts";
import { flatText, type Node, textOf, type Values, type Workspace } from "./notion-workspace.ts";

export type Limits = {
  /** Notion may give fewer results than were asked for. */
  pageSize: number;
  /** Where a query ends and calls itself incomplete. */
  queryRows: number;
  /** How long a new row is missing from queries. */
  queryLagMs: number;
};

export type Call = { id: string; query: URLSearchParams; body: Record<string, unknown>; version: string };
type Capability = "read" | "insert" | "update";
type Route = { operation: string; method: string; path: RegExp; needs: Capability; answer(call: Call): object };

const USERS = { mentor: "00000000-0000-4000-8000-000000000001", connection: "00000000-0000-4000-8000-000000000002" };
const upTo = (node: Node | undefined): Node[] => (node ? [node, ...upTo(node.parent)] : []);

const shownText = (text: unknown) =>
  ((text ?? []) as Piece[]).map((piece) => ({ type: "text", ...piece, plain_text: flatText([piece]), href: null }));

const EMPTY: Record<string, object> = {
  multi_select: [],
  formula: { type: "string", string: null },
  rollup: { type: "array", array: [] },
};

const toMinute = (at: number) => new Date(at - (at % 60_000)).toISOString();

function common(node: Node, version: string) {
  const inTrash = upTo(node).some((each) => each.inTrash);
  const kind = { child_page: "page_id", data_source: "data_source_id" }[node.parent?.type ?? ""] ?? "block_id";
  return {
    id: node.id,
    parent: node.parent ? { type: kind, [kind]: node.parent.id } : { type: "workspace", workspace: true },
    created_time: toMinute(node.createdAt),
    last_edited_time: toMinute(node.editedAt),
    created_by: { object: "user", id: USERS[node.author] },
    in_trash: inTrash,
    ...(version < "2026-03-11" && { archived: inTrash }),
  };
}

function shownBlock(node: Node, version: string) {
  const content = { ...node.content };
  if (content.rich_text) content.rich_text = shownText(content.rich_text);
  if (content.cells) content.cells = (content.cells as unknown[]).map(shownText);
  if (content.title) content.title = textOf(node);
  if (node.type === "to_do") content.checked ??= false;
  if (node.type === "meeting_notes") {
    const [summary_block_id, notes_block_id, transcript_block_id] = node.children.map(({ id }) => id);
    content.children = { summary_block_id, notes_block_id, transcript_block_id };
  }
  const type = node.type === "meeting_notes" && version < "2026-03-11" ? "transcription" : node.type;
  const holdsBlocks = node.type !== "child_database" && node.children.some((child) => !child.inTrash);
  const has_children = holdsBlocks || Boolean(content.synced_from);
  return { object: "block", ...common(node, version), has_children, type, [type]: content };
}

const isUnshared = (node: Node | undefined) => upTo(node).some((each) => each.unshared);

/** The data source that a relation leads to, or that a rollup gathers from. */
function targetOf(workspace: Workspace, source: Node | undefined, name: string) {
  const { target } = source?.columns?.[source.columns[name]?.through ?? name] ?? {};
  return target ? workspace.node(target).children[0] : undefined;
}

function shownPage(workspace: Workspace, node: Node, version: string) {
  const columns = Object.entries(node.parent?.columns ?? { title: { type: "title" } });
  const properties = columns.map(([name, { type }]) => {
    const given = type === "title" ? node.content.title : node.values?.[name]?.[type];
    if (type === "relation") {
      const related = isUnshared(targetOf(workspace, node.parent, name)) ? [] : ((given ?? []) as object[]);
      return [name, { type, relation: related.slice(0, 25), has_more: related.length > 25 }];
    }
    const value = type === "title" || type === "rich_text" ? shownText(given) : given;
    return [name, { type, [type]: value ?? EMPTY[type] ?? null }];
  });
  const is_archived = node.archived ?? false;
  return {
    object: "page",
    ...common(node, version),
    is_archived,
    icon: node.icon ?? null,
    properties: Object.fromEntries(properties),
  };
}

/** Properties that are based on a relation to an unshared database are left out. */
function shownSource(workspace: Workspace, node: Node, version: string) {
  const properties = Object.entries(node.columns ?? {}).flatMap(([name, { type, options = [], through }]) => {
    const target = targetOf(workspace, node, name);
    const settings = /select|status/.test(type)
      ? { options: options.map((each) => ({ name: each })) }
      : { relation: { data_source_id: (target ?? node).id }, rollup: { relation_property_name: through } }[type];
    return isUnshared(target) ? [] : [[name, { name, type, [type]: settings ?? {} }]];
  });
  return { object: "data_source", ...common(node, version), properties: Object.fromEntries(properties) };
}

/** The endpoints that mentor-desk may use. There is none for search. */
export function notionRoutes(workspace: Workspace, limits: Limits, now: () => number): Route[] {
  function visible(id: string, type?: string) {
    demand(/^[0-9a-f]{32}$/i.test(id.replaceAll("-", "")), `id should be a valid uuid, instead was "${id}"`);
    const node = workspace.find(id);
    const isOtherKind = (node?.type === "data_source") !== (type === "data_source");
    if (!node || isOtherKind || isUnshared(node)) {
      throw new Refusal(404, "object_not_found", `Could not find ${id}. Make sure that it is shared.`);
    }
    demand(!type || node.type === type, `Provided ID ${id} is a ${node.type}, not a ${type}.`);
    return node;
  }

  function writable(node: Node) {
    demand(!upTo(node).some((each) => each.inTrash), "Can't edit a block that is in the trash.");
    return node;
  }

  function paged(nodes: Node[], cursor: unknown, size: unknown, show: (node: Node) => object) {
    const asked = Number(size ?? 100);
    demand(asked >= 1 && asked <= 100, "page_size should be from 1 to 100");
    const start = cursor ? nodes.findIndex(({ id }) => id === cursor) : 0;
    demand(start >= 0, "start_cursor is not valid");
    const end = start + Math.min(asked, limits.pageSize);
    const next_cursor = nodes[end]?.id ?? null;
    return { object: "list", results: nodes.slice(start, end).map(show), next_cursor, has_more: next_cursor !== null };
  }

  function listChildren({ id, query, version }: Call) {
    const node = visible(id);
    const original = (node.content.synced_from as { block_id: string } | null)?.block_id;
    const children = node.type === "child_database" ? [] : (original ? visible(original) : node).children;
    const listed = children.filter((child) => !(child.unshared && child.type === "child_page"));
    return paged(listed, query.get("start_cursor"), query.get("page_size"), (each) => shownBlock(each, version));
  }

  function queryRows({ id, body, version }: Call) {
    demand(!body.filter, "This stand-in does not filter");
    const rows = visible(id, "data_source").children.filter(
      (row) => row.author === "mentor" || row.createdAt + limits.queryLagMs <= now(),
    );
    const list = paged(rows.slice(0, limits.queryRows), body.start_cursor, body.page_size, (row) =>
      shownPage(workspace, row, version),
    );
    if (list.has_more || rows.length <= limits.queryRows) return list;
    return { ...list, request_status: { type: "incomplete", incomplete_reason: "query_result_limit_reached" } };
  }

  function parentIn(body: Call["body"]) {
    const { page_id, data_source_id } = (body.parent ?? {}) as Record<string, string | undefined>;
    return writable(page_id ? visible(page_id, "child_page") : visible(data_source_id ?? "", "data_source"));
  }

  function createPage({ body, version }: Call) {
    const parent = parentIn(body);
    const values = (body.properties ?? {}) as Values;
    const child_page = {
      title: checkedTitle(values, parent.columns ?? {}) ?? [],
      children: checkedBlocks(body.children ?? []),
    };
    const made = workspace.insert(parent, [{ type: "child_page", child_page }], "connection")[0] as Node;
    made.values = values;
    made.icon = body.icon;
    return shownPage(workspace, made, version);
  }

  function appendChildren({ id, body, version }: Call) {
    const parent = writable(visible(id));
    demand(version < "2026-03-11" ? !body.position : !body.after, "`position` replaces `after` from 2026-03-11");
    const position = body.position as { type: string; after_block?: { id: string } } | undefined;
    const after = position?.after_block?.id ?? (body.after as string | undefined);
    const at = after ? parent.children.indexOf(visible(after)) + 1 : position?.type === "start" ? 0 : undefined;
    demand(!after || at, "The block to add after is not a child of this one");
    const made = workspace.insert(parent, checkedBlocks(body.children), "connection", at);
    return {
      object: "list",
      results: made.map((each) => shownBlock(each, version)),
      next_cursor: null,
      has_more: false,
    };
  }

  /** Only restoring is allowed for what is in the trash. */
  function updatable(node: Node, body: Call["body"]) {
    writable(body.in_trash === false && node.parent ? node.parent : node);
    return node;
  }

  function updateBlock({ id, body, version }: Call) {
    const node = updatable(visible(id), body);
    const { type = node.type, in_trash, ...given } = body;
    const isSameType = [type, ...Object.keys(given)].every((each) => each === node.type);
    demand(isSameType, `Block type mismatch: this block is a ${node.type}.`);
    const content = given[node.type] as Record<string, unknown> | undefined;
    if (content) checkBlockUpdate(node.type, content);
    const widthOf = ({ cells }: Record<string, unknown>) => (cells as unknown[] | undefined)?.length;
    demand(!content || widthOf(content) === widthOf(node.content), "The number of cells must match the table's width");
    Object.assign(node.content, content);
    if (typeof in_trash === "boolean") node.inTrash = in_trash;
    return shownBlock(node, version);
  }

  function deleteBlock({ id, version }: Call) {
    const node = writable(visible(id));
    node.inTrash = true;
    return shownBlock(node, version);
  }

  function updatePage({ id, body, version }: Call) {
    const node = updatable(visible(id, "child_page"), body);
    const values = (body.properties ?? {}) as Values;
    node.content.title = checkedTitle(values, node.parent?.columns ?? {}) ?? node.content.title;
    node.values = { ...node.values, ...values };
    if (typeof body.in_trash === "boolean") node.inTrash = body.in_trash;
    return shownPage(workspace, node, version);
  }

  function movePage({ id, body, version }: Call) {
    const node = writable(visible(id, "child_page"));
    const parent = parentIn(body);
    demand(!upTo(parent).includes(node), "A page cannot be moved into itself.");
    node.parent?.children.splice(node.parent.children.indexOf(node), 1);
    node.parent = parent;
    parent.children.push(node);
    return shownPage(workspace, node, version);
  }

  function retrieveDatabase({ id, version }: Call) {
    const node = visible(id, "child_database");
    demand(!node.linked, `Database with ID ${id} does not contain any data sources accessible by this API bot.`);
    const data_sources = node.children.map((source) => ({ id: source.id, name: textOf(node) }));
    return { object: "database", ...common(node, version), title: shownText(node.content.title), data_sources };
  }

  const route = (
    operation: string,
    method: string,
    path: string,
    answer: Route["answer"],
    needs: Capability = "read",
  ): Route => ({
    operation,
    needs,
    method,
    path: new RegExp(`^/v1/${path.replace(":id", "([^/]+)")}$`),
    answer,
  });

  return [
    route("retrieve_block", "GET", "blocks/:id", ({ id, version }) => shownBlock(visible(id), version)),
    route("list_children", "GET", "blocks/:id/children", listChildren),
    route("append_children", "PATCH", "blocks/:id/children", appendChildren, "insert"),
    route("update_block", "PATCH", "blocks/:id", updateBlock, "update"),
    route("delete_block", "DELETE", "blocks/:id", deleteBlock, "update"),
    route("retrieve_page", "GET", "pages/:id", ({ id, version }) =>
      shownPage(workspace, visible(id, "child_page"), version),
    ),
    route("create_page", "POST", "pages", createPage, "insert"),
    route("update_page", "PATCH", "pages/:id", updatePage, "update"),
    route("move_page", "POST", "pages/:id/move", movePage, "update"),
    route("retrieve_database", "GET", "databases/:id", retrieveDatabase),
    route("retrieve_data_source", "GET", "data_sources/:id", ({ id, version }) =>
      shownSource(workspace, visible(id, "data_source"), version),
    ),
    route("query_data_source", "POST", "data_sources/:id/query", queryRows),
  ];
}
