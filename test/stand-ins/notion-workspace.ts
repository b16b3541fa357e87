import { randomUUID } from "node:crypto";
import { type Draft, type Piece, page, pieces, type Text } from "./notion-blocks.ts";

/** `target` is the database that a relation leads to, and `through` the relation that a rollup follows. */
export type Column = { type: string; options?: string[]; target?: string; through?: string };
/** The values of a row: `{ Path: { select: { name: "Data" } } }`. */
export type Values = Record<string, Record<string, unknown>>;

export type Node = {
  id: string;
  type: string;
  content: Record<string, unknown>;
  parent?: Node;
  children: Node[];
  createdAt: number;
  /** Of the mentor's last edit by hand. The API's edits, and edits to sub-pages, leave it as it was. */
  editedAt: number;
  author: "mentor" | "connection";
  values?: Values;
  icon?: unknown;
  /** Of a database: Notion refuses to retrieve some linked views. */
  linked?: boolean;
  columns?: Record<string, Column>;
  inTrash?: boolean;
  archived?: boolean;
  unshared?: boolean;
};

const keyOf = (id: string) => id.replaceAll("-", "").toLowerCase();

export const flatText = (text: unknown) =>
  ((text ?? []) as Piece[]).map((piece) => piece.plain_text ?? piece.text?.content).join("");

export const textOf = (node: Node) => flatText(node.content.rich_text ?? node.content.title);

/** What is in the workspace, and what a mentor can do to it by hand. Ids go in and out without dashes. */
export function notionWorkspace(now: () => number) {
  const nodes = new Map<string, Node>();
  const find = (id: string) => nodes.get(keyOf(id));

  function node(id: string) {
    const found = find(id);
    if (!found) throw new Error(`The stand-in has no block ${id}`);
    return found;
  }

  function insert(parent: Node | undefined, drafts: Draft[], author: Node["author"], at?: number): Node[] {
    const made = drafts.map((draft) => {
      const { children = [], ...content } = structuredClone(draft[draft.type]) as { children?: Draft[] };
      const each: Node = {
        id: randomUUID(),
        type: draft.type,
        content,
        parent,
        children: [],
        createdAt: now(),
        editedAt: now(),
        author,
      };
      nodes.set(keyOf(each.id), each);
      insert(each, children, author);
      return each;
    });
    parent?.children.splice(at ?? parent.children.length, 0, ...made);
    return made;
  }

  /** Marks a block as edited by hand, and the page that it is on. */
  function touch(edited: Node | undefined) {
    if (!edited) return;
    edited.editedAt = now();
    if (edited.type !== "child_page") touch(edited.parent);
  }

  function add(parentId: string | undefined, ...drafts: Draft[]) {
    const made = insert(parentId ? node(parentId) : undefined, drafts, "mentor");
    made.forEach(touch);
    return made.map(({ id }) => keyOf(id));
  }

  function copy(original: Node, parent: Node | undefined): Node {
    const made = insert(parent, [{ type: original.type, [original.type]: original.content }], "mentor")[0] as Node;
    made.values = structuredClone(original.values);
    made.icon = original.icon;
    for (const child of live(original)) copy(child, made);
    return made;
  }

  /** Puts back a page or a database that was saved as JSON without its `parent`s, under the same ids. */
  function restore(saved: Node, parent?: Node): Node {
    const made: Node = { ...structuredClone(saved), parent };
    made.children = saved.children.map((child) => restore(child, made));
    nodes.set(keyOf(made.id), made);
    return made;
  }

  const addOne = (parentId: string | undefined, draft: Draft) => add(parentId, draft)[0] as string;

  const sourceOf = (id: string) => (node(id).type === "child_database" ? (node(id).children[0] as Node) : node(id));
  const live = (parent: Node) => parent.children.filter((child) => !child.inTrash);

  function addSource(databaseId: string, columns: Record<string, Column> = {}) {
    const id = addOne(databaseId, { type: "data_source", data_source: {} });
    const hasTitle = Object.values(columns).some(({ type }) => type === "title");
    node(id).columns = structuredClone({ ...(!hasTitle && { Name: { type: "title" } }), ...columns });
    return id;
  }

  /** Every block of a page in reading order, without entering its child pages. */
  const blocksIn = (id: string): Node[] =>
    live(node(id)).flatMap((child) => (child.type === "child_page" ? [] : [child, ...blocksIn(child.id)]));

  function blockWith(pageId: string, text: string) {
    const found = blocksIn(pageId).find((each) => textOf(each).includes(text));
    if (!found) throw new Error(`No block says "${text}"`);
    return found;
  }

  return {
    find,
    node,
    insert,
    restore,
    add,
    addSource,
    blocksIn,
    blockWith,
    touch,

    /** Under a page, a block or a database, or with no parent at the top of the workspace. */
    addPage(parentId: string | undefined, title: Text, body: Draft[] = [], values?: Values) {
      const id = addOne(parentId && sourceOf(parentId).id, page(title, ...body));
      node(id).values = values;
      return id;
    },

    addDatabase(title: string, columns: Record<string, Column> = {}, parentId?: string) {
      const id = addOne(parentId, { type: "child_database", child_database: { title: pieces(title) } });
      addSource(id, columns);
      return id;
    },

    addAfter(sibling: Node, ...drafts: Draft[]) {
      insert(sibling.parent, drafts, "mentor", (sibling.parent?.children.indexOf(sibling) ?? 0) + 1).forEach(touch);
    },

    retype(block: Node, text: Text) {
      block.content.rich_text = pieces(text);
      touch(block);
    },

    remove(block: Node) {
      block.inTrash = true;
      touch(block);
    },

    /** Notion's Duplicate: the same content and sub-pages under new ids. */
    duplicate: (pageId: string) => keyOf(copy(node(pageId), node(pageId).parent).id),

    rename(id: string, title: Text) {
      node(id).content.title = pieces(title);
      touch(node(id));
    },

    tick(pageId: string, text: string, checked = true) {
      const todo = blocksIn(pageId).find((each) => each.type === "to_do" && textOf(each).includes(text));
      if (!todo) throw new Error(`No to-do says "${text}"`);
      todo.content.checked = checked;
      touch(todo);
    },

    /** The pages of a page, or the rows of a database. */
    pagesIn: (id: string) =>
      live(sourceOf(id))
        .filter(({ type }) => type === "child_page")
        .map((child) => ({ id: keyOf(child.id), title: textOf(child) })),

    linesIn: (id: string) => blocksIn(id).map(textOf),
  };
}

export type Workspace = ReturnType<typeof notionWorkspace>;
