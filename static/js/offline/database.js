// IndexedDB, as one table of values by name. Unlike localStorage, it survives a killed browser.

const TABLE = "device";
let opening;

function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("dara");
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Resolves to the result of the request that `work` returns, once all of it is on the disk. */
async function transact(mode, work) {
  try {
    const transaction = (await (opening ??= open())).transaction(TABLE, mode, { durability: "strict" });
    const request = work(transaction.objectStore(TABLE));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    opening = null; // The browser may have closed it.
    throw error;
  }
}

export const readValue = (name) => transact("readonly", (table) => table.get(name));
export const writeValue = (name, value) => transact("readwrite", (table) => table.put(value, name));
export const clearValues = () => transact("readwrite", (table) => table.clear());

/** Stores what `change` returns for the value, in one transaction. Null stores nothing. */
export function changeValue(name, change) {
  return transact("readwrite", (table) => {
    const request = table.get(name);
    request.onsuccess = () => {
      const value = change(request.result);
      try {
        if (value) table.put(value, name);
      } catch {
        table.transaction.abort();
      }
    };
    return request;
  });
}
