// The browser's store of projects. A write goes through only if nobody has written since its author last read.

/** @typedef {Map<string, Uint8Array>} Files */
/** @typedef {"bots" | "screen"} Seating */

/**
 * A file's new bytes, or null if it has gone. With an `at` other than 0 they are added at its end, which is there.
 * @typedef {{path: string, bytes: Uint8Array | null, at?: number}} Change
 */

/**
 * A folder on disk, with the digest of each file as it was last written there.
 * @typedef {{handle: FileSystemDirectoryHandle, digests: Map<string, string>}} FolderLink
 */

/** @typedef {{path: string, line: number}} Place */

/**
 * What is still to be done when a project's game next opens.
 * @typedef {object} Errands
 * @property {boolean} [startsAfresh]
 * @property {Seating} [seating]
 * @property {string[]} [packs]
 * @property {string} [save]
 * @property {boolean} [showsNotes]
 * @property {string} [message]
 * @property {boolean} [tellsWarnings] Whether the game's warnings are to follow the message.
 * @property {Place} [place]
 */

/**
 * @typedef {object} ProjectRecord
 * @property {string} id
 * @property {number} revision How many times it has been written.
 * @property {string} title
 * @property {boolean} [isRenamed] Whether the designer chose its title, which otherwise follows the game's name.
 * @property {string | null} [lastEdit] What its latest edit is called.
 * @property {string[]} opening The game and its extras, as the words of a command line.
 * @property {number} changedAt
 * @property {boolean} hasWork Whether it has files besides the game in play.
 * @property {boolean} isUnexported
 * @property {boolean} isCopy Whether it parted from a project that another tab changed.
 * @property {boolean} isShared Whether it is a playtester's, and so not for the gallery.
 * @property {Errands} errands
 * @property {FolderLink | null} folder
 */

/** A browser that will not open its store may also never say so. */
const PATIENCE_MS = 4000;

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("sandtable", 2);
    setTimeout(() => reject(new Error("the browser's storage does not answer")), PATIENCE_MS);
    request.onupgradeneeded = (event) => {
      // Only the layout of version 2 holds work, which a later one must carry over.
      if (event.oldVersion >= 2) return;
      const database = request.result;
      for (const name of [...database.objectStoreNames]) database.deleteObjectStore(name);
      database.createObjectStore("projects", { keyPath: "id" });
      // A file is a row for each piece that was added to it, so that a move writes only itself.
      database.createObjectStore("files", { keyPath: ["id", "path", "at"] });
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onclose = () => (connection = null);
      resolve(request.result);
    };
  });
}

/**
 * Does some work all at once or not at all. `work` returns what gives the result when that is over.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(projects: IDBObjectStore, files: IDBObjectStore, fail: (error: unknown) => void) => () => T} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  connection ??= connect().catch((error) => {
    connection = null;
    throw error;
  });
  const database = await connection;
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(["projects", "files"], mode);
    const fail = (/** @type {unknown} */ error) => {
      reject(error);
      transaction.abort();
    };
    const result = work(transaction.objectStore("projects"), transaction.objectStore("files"), fail);
    transaction.oncomplete = () => resolve(result());
    transaction.onabort = () => reject(transaction.error);
  });
}

/** The rows of a project, or of one of its files. An array sorts after every text and number. @param {string[]} key */
const rowsOf = (...key) => IDBKeyRange.bound(key, [...key, []]);

/** @param {{path: string, at: number, bytes: Uint8Array}[]} rows In the order of their keys. */
function joined(rows) {
  /** @type {Files} */
  const files = new Map();
  const lengths = new Map(rows.map(({ path, at, bytes }) => [path, at + bytes.length]));
  for (const [path, length] of lengths) files.set(path, new Uint8Array(length));
  for (const { path, at, bytes } of rows) files.get(path)?.set(bytes, at);
  return files;
}

/** The newest is first. @returns {Promise<ProjectRecord[]>} */
export function listProjects() {
  return transact("readonly", (projects) => {
    const request = projects.getAll();
    return () => request.result.filter((it) => !it.isShared).sort((a, b) => b.changedAt - a.changedAt);
  });
}

/** @param {string} id @returns {Promise<{record: ProjectRecord, files: Files} | null>} */
export function readProject(id) {
  return transact("readonly", (projects, files) => {
    const record = projects.get(id);
    const rows = files.getAll(rowsOf(id));
    return () => {
      if (!record.result) return null;
      return { record: record.result, files: joined(rows.result) };
    };
  });
}

/**
 * Writes a project's next revision. Gives false, and writes nothing, if the stored one is not the one before it.
 * @param {ProjectRecord} record @param {Change[]} changes
 */
export function writeProject(record, changes) {
  return transact("readwrite", (projects, files, fail) => {
    const { id } = record;
    const stored = projects.get(id);
    const isNext = () => (stored.result?.revision ?? 0) === record.revision - 1;
    stored.onsuccess = () => {
      if (!isNext()) return;
      try {
        projects.put(record);
        for (const { path, bytes, at = 0 } of changes) {
          if (at === 0) files.delete(rowsOf(id, path));
          // A view would be stored with the whole of its buffer.
          if (bytes) files.put({ id, path, at, bytes: bytes.slice() });
        }
      } catch (error) {
        fail(error);
      }
    };
    return isNext;
  });
}

/** @param {string} id */
export function deleteProject(id) {
  return transact("readwrite", (projects, files) => {
    projects.delete(id);
    files.delete(rowsOf(id));
    return () => undefined;
  });
}
