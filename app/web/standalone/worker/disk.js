// Keeps Python's data folder in IndexedDB. Each save is one transaction, with the blocks that have changed.

const FORMAT = 1;
const FILES = "files"; // [path, number] gives a block, and STAMP a name for the latest save
const STAMP = "stamp";
const BLOCK = 32768; // bytes
const SAME_MOMENT_MS = 1000; // a file that was written this soon before a look may change again under the same date

export class Displaced extends Error {}

const result = (request) =>
  new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });

const committed = (transaction) =>
  new Promise((done, fail) => {
    transaction.oncomplete = done;
    transaction.onabort = () => fail(transaction.error ?? new Error("the save was broken off"));
  });

const newStamp = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const blockOf = (bytes, number) => bytes.subarray(number * BLOCK, (number + 1) * BLOCK);
const blocksIn = (bytes) => (bytes ? Math.max(1, Math.ceil(bytes.length / BLOCK)) : 0);

function same(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

export class Disk {
  #name;
  #database = null;
  #stamp;
  #stored = new Map(); // by path: its `bytes`, the `mark` that it had, and when it was `seen`
  #unread = null; // why the store could not be read

  constructor(name) {
    this.#name = name;
  }

  // A new stamp is the first thing saved, so a tab that was open before can save no more.
  async read() {
    let found;
    try {
      found = await this.#readAll(true).catch(() => this.#readAll(false));
    } catch (error) {
      this.#unread = error;
      return;
    }
    const blocks = new Map();
    for (const { path, ...block } of found.filter((value) => value.bytes))
      blocks.set(path, [...(blocks.get(path) ?? []), block]);
    for (const [path, all] of blocks) {
      const bytes = new Uint8Array(all.reduce((size, block) => size + block.bytes.length, 0));
      for (const [number, block] of all.entries()) bytes.set(block.bytes, number * BLOCK);
      this.#stored.set(path, { bytes, changed: Math.max(...all.map((block) => block.changed)) });
    }
  }

  fill(FS) {
    const oldestFirst = [...this.#stored].sort(([, one], [, other]) => one.changed - other.changed);
    for (const [path, { bytes, changed }] of oldestFirst) {
      const folder = path.slice(0, path.lastIndexOf("/"));
      FS.mkdirTree(folder);
      FS.writeFile(path, bytes);
      for (const dated of [path, folder]) FS.utime(dated, changed, changed);
    }
  }

  // What fails is tried again by the next save. Throws `Displaced` if another tab has the store now.
  async save(FS, folder) {
    if (this.#unread) throw this.#unread; // an empty store must not take the place of one that may be there
    const files = new Map(this.#look(FS, folder));
    const changes = this.#changes(files, this.#stored);
    if (changes.length) {
      try {
        await this.#write(files, changes);
      } catch (error) {
        this.#forget(); // iOS drops the connection of a page in the background
        if (error instanceof Displaced) throw error;
        await this.#write(files, changes);
      }
    }
    // The browser would let the old copies pile up, and a recording's are large.
    for (const [path, old] of this.#stored) if (files.get(path) !== old) old.bytes.buffer.transfer?.(0);
    this.#stored = files;
  }

  *#look(FS, folder) {
    for (const name of FS.readdir(folder).filter((name) => name !== "." && name !== "..")) {
      const path = `${folder}/${name}`;
      const { mode, ino, size, mtime } = FS.stat(path);
      const [changed, known] = [Number(mtime), this.#stored.get(path)];
      const mark = `${ino} ${size} ${changed}`;
      if (FS.isDir(mode)) yield* this.#look(FS, path);
      else if (known?.mark === mark && Math.abs(known.seen - changed) > SAME_MOMENT_MS) yield [path, known];
      else yield [path, { bytes: FS.readFile(path), changed, mark, seen: Date.now() }];
    }
  }

  #changes(files, before) {
    const changes = [];
    for (const path of new Set([...files.keys(), ...before.keys()])) {
      const [now, old] = [files.get(path), before.get(path)];
      if (now === old) continue;
      const [count, oldCount] = [blocksIn(now?.bytes), blocksIn(old?.bytes)];
      for (let number = count; number < oldCount; number++) changes.push([[path, number], null]);
      for (let number = 0; number < count; number++) {
        const bytes = blockOf(now.bytes, number);
        if (number >= oldCount || !same(bytes, blockOf(old.bytes, number)))
          changes.push([[path, number], { path, bytes: bytes.slice(), changed: now.changed }]);
      }
    }
    return changes;
  }

  async #write(files, changes) {
    const game = changes.some(([[path]]) => path.endsWith(".sqlite3")); // a recording need not wait for the disk
    const transaction = await this.#transaction("readwrite", game ? "strict" : "relaxed");
    const [store, stamp, done] = [transaction.objectStore(FILES), newStamp(), committed(transaction)];
    done.catch(() => {});
    const found = await result(store.get(STAMP));
    if (found !== undefined && found !== this.#stamp) throw new Displaced();
    try {
      // With no stamp, the browser has emptied the store meanwhile.
      for (const [key, block] of found === undefined ? this.#changes(files, new Map()) : changes) {
        if (block) store.put(block, key);
        else store.delete(key);
      }
      store.put(stamp, STAMP);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await done;
    this.#stamp = stamp;
  }

  async #readAll(claim) {
    const transaction = await this.#transaction(claim ? "readwrite" : "readonly", "relaxed");
    const [store, stamp] = [transaction.objectStore(FILES), newStamp()];
    const reading = [result(store.getAll()), result(store.get(STAMP)), committed(transaction)];
    if (claim) store.put(stamp, STAMP);
    const [found, stampFound] = await Promise.all(reading);
    this.#stamp = claim ? stamp : stampFound;
    return found;
  }

  async #transaction(mode, durability) {
    if (!this.#database) {
      const opening = indexedDB.open(this.#name, FORMAT);
      opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
      this.#database = await result(opening);
      this.#database.onversionchange = () => this.#forget();
    }
    return this.#database.transaction(FILES, mode, { durability });
  }

  #forget() {
    this.#database?.close();
    this.#database = null;
  }
}
